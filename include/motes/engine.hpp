#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "motes/error.hpp"
#include "motes/scene.hpp"

namespace motes {

/// Steps a scene on the CPU, for a program that embeds Motes. One thread at a time may use it.
class Engine {
 public:
  /// Starts the scene at step 0. Zero threads means one for each core. The results are the same for
  /// any number.
  explicit Engine(const Scene& scene, int threads = 0);
  ~Engine();
  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;

  /// Takes `count` steps, with the scene's events as they fall due.
  void step(std::uint64_t count = 1);
  /// Sets a key or a path, like an edit in the panel: a parameter that `restarts` goes back to step
  /// 0. Throws InputError and changes nothing if it is not allowed.
  void set(std::string_view key, const Value& value);

  /// The present state. The reference stays valid, and shows later steps too.
  const World& world() const;
  /// A value for each of the model's `info().measures`.
  std::vector<double> measure() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Makes a model known by its name, beside the built-in ones. It must live to the end of the
/// program, and be registered before any other thread uses Motes. Throws std::invalid_argument if
/// its name or one of its file endings is taken.
void register_model(const Model& model);

/// All of the `motes` program, window and subcommands, with the registered models. Returns the exit
/// status. Unlike the rest, it needs the library `motes::app`.
int run_program(int argc, const char* const* argv);

}  // namespace motes
