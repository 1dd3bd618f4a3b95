#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "motes/cancel.hpp"
#include "motes/drawing.hpp"
#include "motes/law.hpp"
#include "motes/params.hpp"
#include "motes/world.hpp"

namespace motes {

/// Something that the left mouse button can do.
struct Tool {
  enum class Icon { repel, attract, add, erase, move, draw, inspect, follow, remove };

  std::string key{};
  std::string label{};
  Icon icon = Icon::repel;
  bool is_force = false;  ///< While time runs it acts through `World::brush`, and not by `dab`.
  bool uses_species = false;
  bool shows_reach = true;  ///< Whether the pointer has a ring of the tool's size.
  std::string help{};
};

/// A number that sums up the state: a column of `--metrics`.
struct Measure {
  std::string key{};
  std::string label{};
  std::string help{};
};

/// A kind of file, other than a preset, that holds some of a model's parameters.
struct FileFormat {
  std::string ending{};  ///< With its dot.
  /// Throws InputError if the bytes are no such file.
  std::function<std::vector<Change>(std::string_view bytes)> read{};
  std::function<std::string(const Params& params, std::vector<std::string>& warnings)> write{};
};

class Species;  // What the built-in matrix editor asks of a model; no part of the interface.

/// The text of `--trajectory`, in the format that is customary in a model's field.
struct TrajectoryFormat {
  std::function<std::string(const Params& params, std::uint64_t steps_per_frame)> header{};
  std::function<std::string(const World& world, std::uint64_t frame)> rows{};
};

/// What has become of a scene, when exploring for good ones.
enum class Fate { lively, frozen, gas, speck, flown_apart };

/// Something about a running world that its user should know, such as a crowd that is locked.
struct Advice {
  std::string text{};            ///< A sentence, which stays the same for as long as it applies.
  std::string action_label{};    ///< The text of the button that offers `action`, if there is one.
  std::vector<Change> action{};  ///< An edit that would help.
};

struct ModelInfo {
  std::string name{};  ///< As in presets and on the command line.
  std::string title{};
  std::string summary{};
  std::string credit{};
  std::string showcase{};  ///< The built-in preset that opens when it is chosen, if any.
  std::size_t dimensions = 2;
  int steps_per_second = 60;
  const Law* law = nullptr;  ///< Without one, the model steps by itself and only on the CPU.
  ParamTable params{};
  std::vector<Change> view_defaults{};  ///< For the view parameters that every model gets.
  std::vector<Column> columns{};
  std::vector<Tool> tools{};  ///< The first is the default.
  std::vector<Measure> measures{};
  std::vector<FileFormat> formats{};
  const Species* species = nullptr;
  std::optional<TrajectoryFormat> trajectory{};  ///< Without one, extended XYZ.
  std::optional<Condition> all_pairs_if{};  ///< While this holds, every particle meets every other.
};

/// Takes the world from one step to the next. It may keep caches, but no state: whatever a later
/// step depends on belongs in the world.
using Stepper = std::function<void(World&, PassRunner&)>;

/// A kind of particle system. Models have no state of their own, and may be shared by threads.
class Model : public std::enable_shared_from_this<Model> {
 public:
  /// Throws std::invalid_argument if the declaration is incomplete, or does not fit its law.
  explicit Model(ModelInfo info);
  virtual ~Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  const ModelInfo& info() const { return info_; }
  std::optional<std::size_t> column(std::string_view name) const;
  /// Its parameters at their defaults. If a shared pointer owns the model, they keep it alive, and
  /// with them so does every scene, world and frame.
  Params default_params() const { return Params(info_.params, weak_from_this().lock()); }

  /// Fills in what the parameters leave to the seed, and throws InputError if they contradict each
  /// other. Worlds only ever hold settled parameters.
  virtual void settle(Params& /*params*/, std::uint64_t /*seed*/) const {}

  /// An edit of a running world, with the changes to other parameters that it entails.
  virtual std::vector<Change> revise(const Params& /*params*/, std::vector<Change> changes,
                                     std::uint64_t /*seed*/) const {
    return changes;
  }

  /// Places the particles of step 0 in a world that has none.
  virtual void start(World& world) const = 0;
  /// Completes or refuses particles whose listed columns came from a file. A copy of each
  /// snapshot's world is passed too, to be checked.
  virtual void adopt(World& /*world*/) const {}
  /// Brings the particles in line with parameters that were just changed.
  virtual void adapt(World& /*world*/, const Params& /*before*/) const {}
  /// Made anew whenever a parameter outside the view changes.
  virtual Stepper stepper(const Params& params) const = 0;
  /// One touch of a tool. It may change parameters as well as particles.
  virtual void dab(World& /*world*/, const Brush& /*brush*/) const {}

  /// A value for each of `info().measures`.
  virtual std::vector<double> measure(const World& world) const = 0;
  virtual Drawing draw(const World& world) const = 0;

  /// The changes that give the same kind of scene with `share` times the particles, at the same
  /// density. By default only `count` changes.
  virtual std::vector<Change> resized(const Params& params, double share) const;
  /// By default it goes by speed and spread, against the size at which a particle is drawn.
  virtual Fate judge(const World& world) const;

  /// Adds to an edit that the user has just made, before it is recorded. Unlike `revise` it is
  /// never called on a replay or for an event, so it may change between releases without changing
  /// what old recordings do.
  virtual std::vector<Change> complete_edit(const Params& /*params*/,
                                            std::vector<Change> changes) const {
    return changes;
  }
  /// It is asked for every frame, so it must be cheap and leave particles on the GPU where they
  /// are.
  virtual std::vector<Advice> advise(const World& /*world*/) const { return {}; }
  /// The model of the same name that suits the values of the parameters marked `selects_model`, or
  /// null if that is this one. Throws InputError if there can be none. Values then carry over by
  /// key unless their default has changed, and columns by name; new columns are as `start` makes
  /// them, and `adapt` has the last word.
  virtual std::shared_ptr<const Model> variant_for(const Params& /*params*/) const {
    return nullptr;
  }

 private:
  ModelInfo info_;
};

}  // namespace motes
