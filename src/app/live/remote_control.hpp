#pragma once

#include "app/live/midi_mappings.hpp"
#include "app/session/session.hpp"
#include "app/session/settings.hpp"
#include "live/osc.hpp"

namespace motes {

/// Lets MIDI controllers and OSC messages play the scene.
class RemoteControl {
 public:
  /// Opens the scene of this name, and returns false if there is none. It must never take the name
  /// for a path.
  using OpenScene = std::function<bool(const std::string& name)>;

  /// An address that cannot be used becomes a notice.
  RemoteControl(Settings& settings, const std::optional<OscAddress>& osc, Notices& notices);

  /// Unless it listens already. A notice says where it does.
  void listen_for_osc(const OscAddress& address, Notices& notices);

  /// To be called once a frame.
  void update(Session& session, const OpenScene& open_scene);

  /// What new steps are to record. Empty until a controller has moved.
  const std::optional<Controllers>& positions() const { return positions_; }
  std::optional<int> last_controller() const { return last_controller_; }
  /// Whether something has just moved, so that one turn of a knob is one undo step.
  bool is_turning() const;
  /// Whether it needs frames to look for devices.
  bool is_watching() const { return midi_.has_value(); }
  std::vector<std::string> devices() const;

  /// While it is on, a click on a slider chooses it, and the next knob that is turned gets it.
  bool is_learning() const { return is_learning_; }
  void set_learning(bool on);
  const std::optional<std::string>& key_to_learn() const { return key_to_learn_; }
  void learn(const std::string& key);

  std::vector<MidiMapping> mappings(const Model& model) const;
  void forget(const MidiMapping& mapping);

 private:
  using Clock = std::chrono::steady_clock;

  void open_osc(const OscAddress& address, Notices& notices);
  void look_for_midi(Session& session);
  void move_controllers(Session& session, const ControllerMoves& moves);
  void carry_out_osc(Session& session, const OpenScene& open_scene);

  Settings& settings_;
  std::optional<MidiInput> midi_;
  bool has_no_midi_ = false;
  std::string osc_place_;
  Clock::time_point next_look_;
  std::optional<Controllers> positions_;
  std::optional<int> last_controller_;
  Clock::time_point last_move_;
  bool is_learning_ = false;
  std::optional<std::string> key_to_learn_;

  std::optional<OscServer> osc_;
  OscRequests pending_;  ///< What waits for the scene that was asked for.
};

}  // namespace motes
