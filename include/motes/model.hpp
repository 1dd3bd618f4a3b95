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

class Model;
class Species;  // In motes/species.hpp.

/// Something that the left mouse button can do. The stock ones are in motes/tools.hpp.
struct Tool {
  /// The picture on its button.
  enum class Icon { repel, attract, add, erase, move, draw, inspect, follow, remove };

  std::string key{};          ///< Its name in `Brush::tool` and in recordings. It can never change.
  std::string label{};        ///< Its name in the toolbar.
  Icon icon = Icon::repel;    ///< It has no effect on what the tool does.
  bool is_force = false;      ///< While time runs it acts through `World::brush`, and not by `dab`.
  bool uses_species = false;  ///< Whether the toolbar lets the user choose `Brush::species`.
  bool shows_reach = true;    ///< Whether the pointer has a ring of the tool's size.
  std::string help{};         ///< A sentence for its tooltip.
  bool is_stock = false;      ///< Whether it is a stock tool, which the default `dab` carries out.
  /// The key of a choice that says what the tool does, which the toolbar offers beside it.
  std::string mode_key{};
};

/// A number that sums up the state: a plot, and a column of `--metrics`. The stock ones are in
/// motes/measures.hpp.
struct Measure {
  std::string key{};    ///< Its name in files and on the command line.
  std::string label{};  ///< Its name in the window.
  std::string help{};   ///< What exactly it counts, in which unit, and where it means nothing.
  /// What the default `Model::measure` calls for its value.
  std::function<double(const Model& model, const World& world)> compute{};
  std::string unit{};  ///< Shown on the axis of its plot; empty for a count, a share or a ratio.
};

/// A kind of file, other than a preset, that holds some of a model's parameters.
struct FileFormat {
  std::string ending{};  ///< The end of its file names, with the dot.
  /// The parameters that a file holds. Throws InputError if the bytes are no such file.
  std::function<std::vector<Change>(std::string_view bytes)> read{};
  /// The bytes of a file. It appends a sentence to `warnings` for anything that gets lost.
  std::function<std::string(const Params& params, std::vector<std::string>& warnings)> write{};
};

/// The text of `--trajectory`, in the format that is customary in a model's field.
struct TrajectoryFormat {
  /// The lines at the top of the file.
  std::function<std::string(const Params& params, std::uint64_t steps_per_frame)> header{};
  /// The lines of one frame. Its number is the step divided by the steps per frame.
  std::function<std::string(const World& world, std::uint64_t frame)> rows{};
};

/// What has become of a scene. Explore keeps only the lively ones.
enum class Fate {
  lively,       ///< It has structure, and moves.
  frozen,       ///< It has come to rest.
  gas,          ///< It moves, but has no structure.
  speck,        ///< It has collapsed into a dot.
  flown_apart,  ///< Its particles have scattered out of view.
};

/// Something about a running world that its user should know, such as a crowd that is locked.
struct Advice {
  std::string text{};            ///< A sentence, which stays the same for as long as it applies.
  std::string action_label{};    ///< The text of the button that offers `action`, if there is one.
  std::vector<Change> action{};  ///< An edit that would help.
};

/// Everything that a model declares about itself.
struct ModelInfo {
  /// One entry of `World::scalars`, or a numbered series of them.
  struct Scalar {
    std::string key{};          ///< Its name in snapshots. It can never change.
    bool required = false;      ///< Whether every world has it. It is 0 when `start` is called.
    Range limits{-1e18, 1e18};  ///< A snapshot with a value beyond them is refused.
    bool is_prefix = false;     ///< Whether it stands for every key that begins with this one.
  };

  std::string name{};          ///< Its name in presets and on the command line, in lower case.
  std::string title{};         ///< Its name in the window.
  std::string summary{};       ///< A sentence or two on what it does.
  std::string credit{};        ///< A sentence that names its original author.
  std::string showcase{};      ///< The built-in preset that opens when it is chosen, if any.
  std::size_t dimensions = 2;  ///< How many coordinates a position has: 2 or 3.
  int steps_per_second = 60;   ///< How fast it plays at normal speed.
  const Law* law = nullptr;    ///< Without one, the model steps by itself and only on the CPU.
  ParamTable params{};         ///< The constructor adds the view parameters that all models have.
  std::vector<Change> view_defaults{};  ///< Other defaults for those view parameters.
  std::vector<Column> columns{};        ///< At most 32, in the order of the law's `Particle`.
  std::vector<Tool> tools{};            ///< In the order of the toolbar. The first is the default.
  std::vector<Measure> measures{};      ///< In the order of the values that `measure` returns.
  std::vector<FileFormat> formats{};    ///< Files that it opens and saves besides presets.
  const Species* species = nullptr;     ///< Replaces the matrix editor's defaults; not owned.
  std::optional<TrajectoryFormat> trajectory{};  ///< Without one, trajectories are extended XYZ.
  std::optional<Condition> all_pairs_if{};  ///< While this holds, every particle meets every other.
  /// All that it keeps in `World::scalars`; an empty list says that it keeps none. If this is not
  /// given at all, a snapshot is checked by drawing it.
  std::optional<std::vector<Scalar>> scalars{};
  /// A variant that is made from a file, as a rule is, gives this and the next two to its scene.
  std::string notes{};
  std::vector<std::string> tags{};    ///< Words for the gallery's search.
  std::vector<std::string> pinned{};  ///< Keys that are shown at the top of the panel.
};

/// Takes the world from one step to the next; the engine then counts `World::step` up. It may keep
/// caches, but no state: whatever a later step depends on belongs in the world.
using Stepper = std::function<void(World&, PassRunner&)>;

/// A kind of particle system. Models have no state of their own, and may be shared by threads.
///
/// The default `settle`, `revise`, `adopt`, `adapt`, `dab` and `measure` carry out what `ModelInfo`
/// declares: roles, stock tools and stock measures. An override calls them to keep that.
/// docs/library.md gives the order in which the hooks are called, and `check_model` tests their
/// contracts.
class Model : public std::enable_shared_from_this<Model> {
 public:
  /// Throws std::invalid_argument if the declaration is incomplete, or does not fit its law.
  explicit Model(ModelInfo info);
  virtual ~Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  /// Its declarations.
  const ModelInfo& info() const { return info_; }
  /// The index of the column with this name, if there is one.
  std::optional<std::size_t> column(std::string_view name) const;
  /// Its parameters at their defaults. If a shared pointer owns the model, they keep it alive, and
  /// with them so does every scene, world and frame.
  Params default_params() const { return Params(info_.params, weak_from_this().lock()); }

  /// Fills in what the parameters leave to the seed, and throws InputError if they contradict each
  /// other. Worlds only ever hold settled parameters, and settling them again must change nothing.
  /// By default it generates an empty species matrix, whose side then is the number of species.
  virtual void settle(Params& params, std::uint64_t seed) const;

  /// Returns an edit together with the changes to other parameters that it entails. `params` are
  /// those before the edit. By default it resizes the species matrix to a new number of species.
  virtual std::vector<Change> revise(const Params& params, std::vector<Change> changes,
                                     std::uint64_t seed) const;

  /// Places the particles of step 0 in a world that has none.
  virtual void start(World& world) const = 0;
  /// Completes or refuses particles whose listed columns came from a file. A copy of each
  /// snapshot's world is passed too, to be checked. By default it throws InputError for a species
  /// beyond the declared number.
  virtual void adopt(World& world) const;
  /// Brings the particles in line with parameters that were just changed. By default it follows
  /// the declared count, with new particles as `start` makes them, and the number of species.
  virtual void adapt(World& world, const Params& before) const;
  /// The function that takes a step. It is asked for again whenever a parameter changes, unless
  /// that is a view parameter or marked `read_every_step`.
  virtual Stepper stepper(const Params& params) const = 0;
  /// Applies one touch of a mouse tool; a drag is about 65 touches per second. It may change
  /// parameters as well as particles. By default it carries out the stock tools.
  virtual void dab(World& world, const Brush& brush) const;

  /// A value for each of `info().measures`. By default each comes from its `compute`.
  virtual std::vector<double> measure(const World& world) const;
  /// Describes the picture of the world. It is called for every frame.
  virtual Drawing draw(const World& world) const = 0;

  /// The changes that give the same kind of scene with `share` times the particles, at the same
  /// density. By default only the count changes.
  virtual std::vector<Change> resized(const Params& params, double share) const;
  /// What has become of the world. By default it goes by speed and spread, against the size at
  /// which a particle is drawn.
  virtual Fate judge(const World& world) const;

  /// Adds to an edit that the user has just made, before it is recorded. Unlike `revise` it is
  /// never called on a replay or for an event, so it may change between releases without changing
  /// what old recordings do.
  virtual std::vector<Change> complete_edit(const Params& /*params*/,
                                            std::vector<Change> changes) const {
    return changes;
  }
  /// What the user should be told about the world. It is called for every frame, so it must be
  /// cheap and leave particles on the GPU where they are.
  virtual std::vector<Advice> advise(const World& /*world*/) const { return {}; }
  /// The model of the same name that suits the values of the parameters marked `selects_model`, or
  /// null if that is this one. Throws InputError if there can be none. Values then carry over by
  /// key unless their default has changed, and columns by name; new columns are as `start` makes
  /// them, and `adapt` has the last word.
  virtual std::shared_ptr<const Model> variant_for(const Params& /*params*/) const {
    return nullptr;
  }
  /// Within how many world units two particles count as linked, in histograms of cluster size. By
  /// default it is 0, which leaves the distance to the spacing of the particles.
  virtual float link_distance(const Params& /*params*/) const { return 0; }

 private:
  ModelInfo info_;
};

}  // namespace motes
