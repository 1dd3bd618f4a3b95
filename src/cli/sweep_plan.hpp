#pragma once

#include "cli/arguments.hpp"
#include "io/files.hpp"

namespace motes {

struct SweepArguments {
  SceneArguments scene;
  EngineArguments engine;
  std::vector<std::string> varied;
  std::optional<std::string> repeats, steps, out, shard, label;
};

/// Every run of a sweep, checked. Runs are numbered from 0, with the repeats changing fastest and
/// the first key slowest.
struct SweepPlan {
  struct Axis {
    std::string key;
    Value::List values;
  };

  /// Throws InputError, naming the option.
  explicit SweepPlan(const SweepArguments& arguments);

  std::size_t runs() const;
  bool is_ours(std::size_t run) const { return run % shards == shard - 1; }
  std::vector<Change> changes_of(std::size_t run) const;
  Scene scene_of(std::size_t run) const;
  /// All that decides the results. A folder holds the runs of one such text.
  std::string identity() const;

  Scene scene;
  EngineOptions engine;
  std::vector<Axis> axes;
  std::size_t largest_count = 0;
  std::size_t repeats = 1;
  std::uint64_t steps;
  std::size_t shard = 1;
  std::size_t shards = 1;
  std::size_t label = 0;  ///< The measure under the contact sheet's pictures.
  Path folder;
};

/// A value as a table cell or a label shows it: text without quotes, and anything else as JSON.
std::string plain_text(const Value& value);

}  // namespace motes
