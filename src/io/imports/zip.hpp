#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct zip;

namespace motes::imports {

/// A zip in memory. Entries are found by file name in any folder, since people zip either a
/// folder's contents or the folder itself.
class Zip {
 public:
  /// The bytes must outlive it.
  explicit Zip(std::string_view bytes);

  bool has(std::string_view name) const { return find(name).has_value(); }
  /// Unpacks an entry piece by piece, so that `take` may throw before much is in memory.
  void scan(std::string_view name, const std::function<void(std::string_view)>& take) const;
  std::string read(std::string_view name, std::size_t max_bytes) const;

 private:
  std::optional<std::uint64_t> find(std::string_view name) const;

  std::unique_ptr<zip, void (*)(zip*)> archive_;
};

}  // namespace motes::imports
