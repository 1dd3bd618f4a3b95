#include <fmt/core.h>

#include "live/osc.hpp"
#include "support/catch.hpp"
#include "support/fake_midi.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"

namespace motes::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// A message with whole numbers, as the OSC 1.0 specification lays it out.
Bytes osc_message(const std::string& address, const Bytes& numbers) {
  Bytes packet;
  for (const std::string& text : {address, "," + std::string(numbers.size(), 'i')}) {
    packet.insert(packet.end(), text.begin(), text.end());
    packet.resize(packet.size() / 4 * 4 + 4);
  }
  for (const std::uint8_t number : numbers) packet.insert(packet.end(), {0, 0, 0, number});
  return packet;
}

Bytes osc_bundle(const std::vector<Bytes>& elements) {
  Bytes packet{'#', 'b', 'u', 'n', 'd', 'l', 'e', 0, 0, 0, 0, 0, 0, 0, 0, 1};
  for (const Bytes& element : elements) {
    packet.insert(packet.end(), {0, 0, 0, static_cast<std::uint8_t>(element.size())});
    packet.insert(packet.end(), element.begin(), element.end());
  }
  return packet;
}

}  // namespace

TEST_CASE("MIDI devices come and go, and only their controllers are heard") {
  auto owned = std::make_unique<FakeMidi>();
  FakeMidi& devices = *owned;
  MidiInput midi(std::move(owned), {});
  CHECK(midi.look_for_devices().connected.empty());
  for (int round = 0; round < 2; ++round) {
    devices.plugged_in = {"Knobs"};
    CHECK(midi.look_for_devices().connected == std::vector<std::string>{"Knobs"});
    for (const Bytes& message : std::vector<Bytes>{
             {0xB0, 7, 1}, {0xBF, 7, 99}, {0xB3, 8, 5}, {0x90, 60, 127}, {0xB0, 9}, {0xB0, 200, 1}})
      devices.send("Knobs", message);
    CHECK(midi.take_moves() == ControllerMoves{{7, 99}, {8, 5}});
    devices.plugged_in.clear();
    CHECK(midi.look_for_devices().disconnected == std::vector<std::string>{"Knobs"});
    devices.send("Knobs", {0xB0, 7, 1});
    CHECK(midi.take_moves().empty());
  }
}

TEST_CASE("OSC from liblo's oscsend arrives on the loopback address") {
  OscServer server({}, {});
  const auto received = [&](std::vector<std::string> command) {
    command.insert(command.begin(), {"oscsend", "127.0.0.1", std::to_string(server.port())});
    REQUIRE(Process(command).wait().status == 0);
    OscRequests requests;
    for (int tries = 0; tries < 2000 && requests.empty(); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      requests = server.take_requests();
    }
    return requests;
  };
  const Change cell = received({"/motes/set/matrix/0/2", "f", "0.3"}).settings.at(0);
  CHECK(cell.key == "matrix[0][2]");
  CHECK(cell.value == Value(0.3));
  CHECK(received({"/motes/set/groups/1/inflow", "d", "2"}).settings.at(0).key ==
        "groups[1].inflow");
  CHECK(received({"/motes/set/view.center", "ii", "3", "4"}).settings.at(0).value ==
        Value(Value::List{3, 4}));
  CHECK(received({"/motes/set/any", "hSiTd", "-5000000000", "four", "-2", "0.1"})
            .settings.at(0)
            .value == Value(Value::List{-5e9, "four", -2, true, 0.1}));
  CHECK(received({"/motes/preset", "s", "life/worms"}).preset == "life/worms");
  CHECK(received({"/motes/midi/7", "f", "1"}).controllers == ControllerMoves{{7, 127}});
  CHECK(received({"/motes/pause"}).toggles_pause);
  CHECK(received({"/motes/pause", "F"}).paused == false);
  CHECK(received({"/motes/restart"}).restarts);
  CHECK_THROWS_WITH(OscServer({.port = server.port()}, {}), mentions("in use"));
}

TEST_CASE("Malformed OSC packets are dropped, and a flood takes bounded room") {
  const Bytes message = osc_message("/motes/set/swirl", {1, 2});
  OscRequests requests;
  for (std::size_t size = 0; size < message.size(); ++size) requests.read({message.data(), size});
  requests.read(osc_message("/motes/set/swirl", {}));
  requests.read(osc_message("/motes/restart", {0}));
  requests.read(osc_message("/other/set/swirl", {1}));
  CHECK(requests.empty());

  const Bytes bundle = osc_bundle({osc_message("/motes/pause", {1}), osc_bundle({message})});
  requests.read(bundle);
  CHECK(requests.paused == true);
  CHECK(requests.settings.size() == 1);

  Random random(1, "packets");
  for (int round = 0; round < 3000; ++round) {
    Bytes damaged = bundle;
    for (int byte = 0; byte < 3; ++byte) {
      damaged[random.bits() % damaged.size()] = static_cast<std::uint8_t>(
          random.below(2) == 0 ? random.below(256) : "ifhdsSTFbtmc"[random.below(13)]);
    }
    requests.read(damaged);
    requests.read(osc_message(fmt::format("/motes/set/key{}", round), {1}));
  }
  CHECK(requests.settings.size() == OscRequests::max_settings);
}

TEST_CASE("An OSC address is local unless it names a host, and values are fitted to their keys") {
  CHECK(OscAddress::parse("9000").host == "127.0.0.1");
  CHECK(OscAddress::parse("[::1]:80").host == "::1");
  CHECK_THROWS_WITH(OscAddress::parse("localhost"), mentions("must be a port"));
  const Params params = scene_of("lar").params;
  CHECK(osc_value_for(params.declaration("count"), 7.6) == Value(8));
  CHECK(osc_value_for(params.declaration("view.trail"), -3) == Value(0));
  CHECK(osc_value_for(params.declaration("view.arrows"), 1) == Value(true));
  CHECK_THROWS_WITH(osc_value_for(params.declaration("count"), "many"), mentions("count is"));
}

}  // namespace motes::test
