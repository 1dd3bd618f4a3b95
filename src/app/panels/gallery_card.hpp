#pragma once

#include "app/browse/catalog.hpp"

namespace motes {

enum class CardAction { open, star, rename, remove };

/// One scene of the gallery: its picture, name and description. A featured one has its model in
/// place of the description.
std::optional<CardAction> draw_card(Catalog& catalog, const Catalog::Item& item, float width,
                                    bool is_starred, bool is_featured);

}  // namespace motes
