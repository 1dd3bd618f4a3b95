#include "live/osc.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/automation.hpp"
#include "core/key_path.hpp"
#include "core/text.hpp"
#include "motes/error.hpp"

namespace motes {
namespace {

constexpr std::size_t max_packet_bytes = 65'536;
constexpr std::size_t max_address_bytes = 200;
constexpr std::string_view bundle_tag{"#bundle\0", 8};
constexpr std::size_t bundle_header_bytes = 16;
constexpr int max_bundle_depth = 8;
constexpr std::chrono::milliseconds closing_interval{100};
/// After so many packets the thread rests for a millisecond, so that a flood cannot take a core
/// from the scene. The system drops what does not fit its buffer.
constexpr int packets_between_rests = 32;

using Packet = std::span<const std::uint8_t>;

std::string_view text_of(Packet packet) {
  return {reinterpret_cast<const char*>(packet.data()), packet.size()};
}

/// Takes the fields of a message from its front. Each is empty if the message is too short for it.
class OscFields {
 public:
  explicit OscFields(Packet message) : rest_(message) {}

  bool at_end() const { return rest_.empty(); }

  /// Text ends with a zero byte, and is padded to a multiple of four bytes.
  std::optional<std::string_view> text() {
    const std::string_view text = text_of(rest_).substr(0, text_of(rest_).find('\0'));
    const std::size_t padded_size = text.size() / 4 * 4 + 4;
    if (padded_size > rest_.size()) return std::nullopt;
    rest_ = rest_.subspan(padded_size);
    return text;
  }

  /// Numbers are big-endian.
  template <class Number>
  std::optional<double> number() {
    if (sizeof(Number) > rest_.size()) return std::nullopt;
    std::conditional_t<sizeof(Number) == 4, std::uint32_t, std::uint64_t> bits = 0;
    for (const std::uint8_t byte : rest_.first(sizeof(Number))) bits = bits << 8U | byte;
    rest_ = rest_.subspan(sizeof(Number));
    return static_cast<double>(std::bit_cast<Number>(bits));
  }

 private:
  Packet rest_;
};

/// Empty unless it is a finite number, a text or a flag.
std::optional<Value> next_argument(OscFields& fields, char type) {
  if (type == 'T' || type == 'F') return Value(type == 'T');
  if (type == 's' || type == 'S') {
    const std::optional<std::string_view> text = fields.text();
    if (!text) return std::nullopt;
    return Value(std::string(*text));
  }
  std::optional<double> number;
  if (type == 'i') number = fields.number<std::int32_t>();
  if (type == 'h') number = fields.number<std::int64_t>();
  if (type == 'f') number = fields.number<float>();
  if (type == 'd') number = fields.number<double>();
  if (!number || !std::isfinite(*number)) return std::nullopt;
  // The sender of 0.3 means that, and not the nearest single-precision number.
  return Value(type == 'f' ? rounded(*number, 7) : *number);
}

/// A message is its address, a comma with a letter for the type of each argument, and the
/// arguments. Empty if it is malformed, or has an argument of another type.
std::optional<Value::List> arguments_of(Packet message) {
  OscFields fields(message);
  const std::optional<std::string_view> types = fields.text() ? fields.text() : std::nullopt;
  if (!types || !types->starts_with(',')) return std::nullopt;
  Value::List arguments;
  for (const char type : types->substr(1)) {
    std::optional<Value> argument = next_argument(fields, type);
    if (!argument) return std::nullopt;
    arguments.push_back(std::move(*argument));
  }
  if (!fields.at_end()) return std::nullopt;
  return arguments;
}

/// `matrix/0/2` as `matrix[0][2]`, and `groups/1/inflow` as `groups[1].inflow`.
std::string path_from(std::string_view address) {
  std::string path;
  while (!address.empty()) {
    const std::string_view part = address.substr(0, address.find('/'));
    address.remove_prefix(std::min(address.size(), part.size() + 1));
    if (!part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos) {
      path.append("[").append(part).append("]");
    } else {
      path.append(path.empty() ? "" : ".").append(part);
    }
  }
  return path;
}

bool is_on(const Value& value) {
  return value.is_flag() ? value.flag() : value.is_number() && value.number() != 0;
}

void add_setting(OscRequests& requests, Change setting) {
  std::erase_if(requests.settings, [&](const Change& old) { return old.key == setting.key; });
  if (requests.settings.size() < OscRequests::max_settings)
    requests.settings.push_back(std::move(setting));
}

void add_controller(OscRequests& requests, std::string_view number, const Value& position) {
  const double controller = parse_number(number).value_or(-1);
  if (controller < 0 || controller > full_controller || !position.is_number()) return;
  requests.controllers[static_cast<std::uint8_t>(controller)] = static_cast<std::uint8_t>(
      std::lround(std::clamp(position.number(), 0.0, 1.0) * full_controller));
}

void read_message(OscRequests& requests, Packet packet) {
  constexpr std::string_view set_prefix = "/motes/set/";
  constexpr std::string_view midi_prefix = "/motes/midi/";
  const std::string_view address = text_of(packet).substr(0, text_of(packet).find('\0'));
  if (!address.starts_with("/motes/") || address.size() > max_address_bytes) return;
  const std::optional<Value::List> read = arguments_of(packet);
  if (!read) return;
  const Value::List& arguments = *read;
  const Value value = arguments.size() == 1 ? arguments[0] : Value(arguments);
  if (address.starts_with(set_prefix) && !arguments.empty()) {
    add_setting(requests, {path_from(address.substr(set_prefix.size())), value});
  } else if (address.starts_with(midi_prefix)) {
    add_controller(requests, address.substr(midi_prefix.size()), value);
  } else if (address == "/motes/preset" && value.is_text()) {
    requests.preset = value.text();
    requests.settings.clear();  // They were meant for the scene that is leaving.
  } else if (address == "/motes/restart") {
    // A button sends 1 when it is pressed, and 0 when it is released.
    requests.restarts = requests.restarts || arguments.empty() || is_on(value);
  } else if (address == "/motes/pause") {
    requests.toggles_pause = arguments.empty() && !requests.toggles_pause;
    if (!arguments.empty()) requests.paused = is_on(value);
  }
}

/// A bundle's messages apply at once, whatever its time tag says.
void read_packet(OscRequests& requests, Packet packet, int depth) {
  if (!text_of(packet).starts_with(bundle_tag)) return read_message(requests, packet);
  if (depth == max_bundle_depth || packet.size() < bundle_header_bytes) return;
  for (Packet rest = packet.subspan(bundle_header_bytes); rest.size() > 4;) {
    std::size_t size = 0;
    for (const std::uint8_t byte : rest.first(4)) size = size << 8U | byte;
    rest = rest.subspan(4);
    if (size > rest.size()) return;
    read_packet(requests, rest.first(size), depth + 1);
    rest = rest.subspan(size);
  }
}

}  // namespace

OscAddress OscAddress::parse(const std::string& text) {
  OscAddress address;
  const std::size_t colon = text.rfind(':');
  if (colon != std::string::npos && colon > 0) address.host = text.substr(0, colon);
  if (address.host.starts_with('[') && address.host.ends_with(']'))
    address.host = address.host.substr(1, address.host.size() - 2);
  const double port =
      parse_number(colon == std::string::npos ? text : text.substr(colon + 1)).value_or(0);
  if (port < 1 || port > 65'535 || port != std::floor(port)) {
    throw InputError(in_quotes(text) +
                     " must be a port from 1 to 65535, like 9000, or an address and a port, like "
                     "192.168.1.20:9000");
  }
  address.port = static_cast<std::uint16_t>(port);
  return address;
}

void OscRequests::read(Packet packet) { read_packet(*this, packet, 0); }

bool OscRequests::empty() const {
  return !preset && settings.empty() && controllers.empty() && !restarts && !paused &&
         !toggles_pause;
}

Value osc_value_for(const Param& param, const Value& sent) {
  if (sent.is_text()) code_points(sent.text());  // Throws unless it is UTF-8.
  if (param.kind == Kind::toggle && sent.is_number()) return is_on(sent);
  if (!sent.is_number() || (param.kind != Kind::number && param.kind != Kind::integer))
    return param.validated(sent);
  const double number = param.kind == Kind::integer ? std::round(sent.number()) : sent.number();
  return std::clamp(number, param.limits.min, param.limits.max);
}

OscServer::OscServer(const OscAddress& address, std::function<void()> on_request)
    : socket_(address.host, address.port),
      on_request_(std::move(on_request)),
      thread_([this] { listen(); }) {}

OscServer::~OscServer() {
  closing_ = true;
  thread_.join();
}

OscRequests OscServer::take_requests() {
  const std::lock_guard lock(mutex_);
  return std::exchange(requests_, {});
}

void OscServer::listen() {
  std::vector<std::uint8_t> buffer(max_packet_bytes);
  while (!closing_) {
    for (int count = 0; count < packets_between_rests && !closing_; ++count) {
      const std::size_t size = socket_.receive(buffer, closing_interval);
      const std::lock_guard lock(mutex_);
      const bool was_empty = requests_.empty();
      requests_.read({buffer.data(), size});
      if (was_empty && !requests_.empty() && on_request_) on_request_();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

}  // namespace motes
