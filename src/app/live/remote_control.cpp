#include "app/live/remote_control.hpp"

#include <fmt/core.h>

#include "app/live/path_slider.hpp"
#include "core/key_path.hpp"
#include "core/text.hpp"
#include "platform/display.hpp"

namespace motes {
namespace {

constexpr std::chrono::seconds device_look_interval{1};
constexpr std::chrono::milliseconds knob_pause{600};

}  // namespace

RemoteControl::RemoteControl(Settings& settings, const std::optional<OscAddress>& osc,
                             Notices& notices)
    : settings_(settings) {
  if (osc) open_osc(*osc, notices);
}

void RemoteControl::open_osc(const OscAddress& address, Notices& notices) {
  try {
    osc_.emplace(address, wake_window);
    osc_place_ = fmt::format("{}, port {}", address.host, address.port);
  } catch (const std::runtime_error& error) {
    notices.add(Notices::Tone::problem, "Motes cannot listen for OSC",
                fmt::format("{}, port {}: {}", address.host, address.port, error.what()));
  }
}

void RemoteControl::listen_for_osc(const OscAddress& address, Notices& notices) {
  if (!osc_) open_osc(address, notices);
  if (osc_) notices.add(Notices::Tone::done, "Motes listens for OSC", osc_place_);
}

void RemoteControl::update(Session& session, const OpenScene& open_scene) {
  look_for_midi(session);
  if (midi_) move_controllers(session, midi_->take_moves());
  if (osc_) carry_out_osc(session, open_scene);
}

/// The MIDI system is left alone until something needs it.
void RemoteControl::look_for_midi(Session& session) {
  if (!midi_) {
    const bool is_needed =
        is_learning_ || session.status().reads_controllers || !settings_["midi"].list().empty();
    if (!is_needed || has_no_midi_) return;
    has_no_midi_ = !session.attempt("MIDI devices cannot be used",
                                    [&] { midi_.emplace(MidiPorts::of_system(), wake_window); });
  }
  if (!midi_ || Clock::now() < next_look_) return;
  const bool is_first_look = next_look_ == Clock::time_point();
  next_look_ = Clock::now() + device_look_interval;
  const MidiInput::Changes changes = midi_->look_for_devices();
  if (!changes.connected.empty() && !is_first_look)
    session.notices().add(Notices::Tone::done, "MIDI connected", joined(changes.connected));
  if (!changes.disconnected.empty())
    session.notices().add(Notices::Tone::note, "MIDI disconnected", joined(changes.disconnected));
}

void RemoteControl::move_controllers(Session& session, const ControllerMoves& moves) {
  for (const auto& [controller, position] : moves) {
    if (!positions_) positions_.emplace();
    positions_->at(controller) = position;
    last_controller_ = controller;
    last_move_ = Clock::now();
    if (key_to_learn_ && session.params().has(key_of(*key_to_learn_))) {
      settings_.set("midi",
                    with_mapping(settings_["midi"], session.model(), {controller, *key_to_learn_}));
      session.notices().add(Notices::Tone::done, "Learned",
                            fmt::format("Controller {} moves {}.", controller,
                                        label_of_path(session.params(), *key_to_learn_)));
    }
    key_to_learn_.reset();
    for (const MidiMapping& mapping : mappings(session.model())) {
      if (mapping.controller != controller) continue;
      if (const auto slider = slider_of_path(session, mapping.key))
        session.set({{mapping.key, slider->value_at(position / full_controller)}});
    }
  }
}

/// While the scene is busy, messages stay in the server, where newer ones replace older ones.
void RemoteControl::carry_out_osc(Session& session, const OpenScene& open_scene) {
  if (session.player().busy() || session.is_opening()) return;
  if (pending_.empty()) pending_ = osc_.value().take_requests();
  if (const std::optional<std::string> name = std::exchange(pending_.preset, std::nullopt)) {
    if (open_scene(*name)) return;
    session.notices().add(Notices::Tone::problem, "OSC asked for an unknown scene",
                          in_quotes(*name) + " is neither built in nor in the gallery.");
  }
  const OscRequests requests = std::exchange(pending_, {});
  for (const Change& setting : requests.settings) {
    session.attempt("An OSC message could not be used", [&] {
      const Param param = part_at(session.params().declaration(setting.key), setting.key);
      session.set_bases({{setting.key, osc_value_for(param, setting.value)}});
    });
    last_move_ = Clock::now();
  }
  move_controllers(session, requests.controllers);
  if (requests.restarts) session.restart(false);
  if (requests.paused) session.player().set_playing(!*requests.paused);
  if (requests.toggles_pause) session.player().set_playing(!session.player().playing());
}

bool RemoteControl::is_turning() const { return Clock::now() < last_move_ + knob_pause; }

std::vector<std::string> RemoteControl::devices() const {
  return midi_ ? midi_->devices() : std::vector<std::string>();
}

void RemoteControl::set_learning(bool on) {
  is_learning_ = on;
  key_to_learn_.reset();
  has_no_midi_ = has_no_midi_ && !on;  // It is worth another try.
}

void RemoteControl::learn(const std::string& key) {
  if (!is_learning_) set_learning(true);
  key_to_learn_ = key;
}

std::vector<MidiMapping> RemoteControl::mappings(const Model& model) const {
  return mappings_for(settings_["midi"], model);
}

void RemoteControl::forget(const MidiMapping& mapping) {
  settings_.set("midi", without_mapping(settings_["midi"], mapping));
}

}  // namespace motes
