#pragma once

#include <optional>

#include "core/image.hpp"
#include "io/files.hpp"
#include "motes/params.hpp"

namespace motes {

/// What the window remembers from one launch to the next. They are declared like a model's
/// parameters, and so get the same widgets and validation.
class Settings {
 public:
  /// Reads them. A damaged file is set aside, and `problem` says so.
  Settings();

  const Params& params() const { return params_; }
  const Value& operator[](std::string_view key) const { return params_[key]; }
  /// Throws InputError if the value is not allowed.
  void set(std::string_view key, const Value& value) { params_.set(key, value); }
  void toggle(std::string_view key) { set(key, !params_[key].flag()); }

  /// The size chosen for "picture" or "video", fitted to the scene's frame. Empty if it is left to
  /// the window.
  std::optional<Size> size_of(const std::string& medium, const Params& scene) const;

  /// Writes them if they have changed. Throws if that fails, but only once for each change.
  void save();

  std::string problem;

 private:
  Params params_;
  Params saved_;
  Value::Record unknown_;  ///< Settings of a newer release, which are written back unchanged.
};

}  // namespace motes
