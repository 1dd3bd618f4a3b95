#pragma once

#include <memory>
#include <span>
#include <vector>

#include "motes/model.hpp"

namespace motes {

/// The colors, camera and other settings of the picture that the user has chosen. They lie over
/// every moment of a timeline and are no part of it, so they can change while the recorded future
/// stays. Whatever the user has not chosen shows as the scene and its events have it.
///
/// A look is immutable, and cheap to copy.
class Look {
 public:
  /// In the order in which they apply. Their keys may be paths.
  std::span<const Change> overrides() const;
  bool operator==(const Look& other) const;

  Look with(std::span<const Change> changes) const;
  /// Without the overrides that would hide what `changes` has just written to `params`.
  Look yielding_to(std::span<const Change> changes, const Params& params) const;

  /// Sets each override that fits: at another moment there may be no such group or key. Returns
  /// the changes that take them off again.
  std::vector<Change> apply_to(Params& params) const;

 private:
  std::shared_ptr<const std::vector<Change>> overrides_;
};

/// An edit, divided into what changes only the picture and what belongs in the timeline.
struct SplitEdit {
  std::vector<Change> look;
  std::vector<Change> physics;
};

/// `shown` are the settled parameters under the present look. Throws InputError if a change of the
/// look is not allowed.
SplitEdit split_edit(const Model& model, const Params& shown, std::span<const Change> changes,
                     std::uint64_t seed);

}  // namespace motes
