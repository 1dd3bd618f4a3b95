#include "studio/frame_divider.hpp"

#include <cmath>

#include "motes/domain.hpp"
#include "tracks/camera_path.hpp"

namespace motes {
namespace {

/// A particle that has moved more than this many times its speed was put somewhere else.
constexpr float max_speeds_per_step = 4;

}  // namespace

void FrameDivider::divide(Simulation& simulation,
                          const std::function<void(std::shared_ptr<Frame>)>& take) {
  const std::shared_ptr<Frame> frame = simulation.frame();
  if (parts_ == 1) return take(frame);
  if (frame->device) frame->particles = simulation.world().particles.read();
  frame->device = nullptr;
  if (previous_ && (previous_->step + 1 != frame->step || previous_->model != frame->model))
    previous_ = nullptr;
  const std::vector<Vec3> moves = moves_to(*frame);
  for (std::uint64_t part = 1; part <= parts_; ++part) take(part_of(*frame, moves, part));
  previous_ = frame;
}

std::vector<Vec3> FrameDivider::moves_to(const Frame& frame) const {
  const Particles& now = frame.particles;
  const Sprites& sprites = frame.drawing.sprites;
  std::vector<Vec3> moves(now.size());
  for (std::size_t row = 0; row < now.size(); ++row)
    moves[row] = now.velocity(row) * sprites.trail_length;
  if (!previous_) return moves;

  // The velocity is only a guess at the move, after a bounce or several substeps.
  const Particles& before = previous_->particles;
  const Domain domain = domain_of(frame.drawing);
  const std::vector<std::uint32_t> old_rows = before.rows_by_id();
  auto old = old_rows.begin();
  for (const std::uint32_t row : now.rows_by_id()) {
    while (old != old_rows.end() && before.ids()[*old] < now.ids()[row]) ++old;
    if (old == old_rows.end() || before.ids()[*old] != now.ids()[row]) continue;
    const Vec3 move = domain.minimum_image(now.position(row) - before.position(*old));
    const float speed =
        std::max(length(moves[row]), length(before.velocity(*old)) * sprites.trail_length);
    if (length(move) <= max_speeds_per_step * (speed + sprites.radius)) moves[row] = move;
  }
  return moves;
}

std::shared_ptr<Frame> FrameDivider::part_of(const Frame& frame, std::span<const Vec3> moves,
                                             std::uint64_t part) const {
  const auto parts = static_cast<double>(parts_);
  auto between = std::make_shared<Frame>(frame);
  between->step = (frame.step - 1) * parts_ + part;
  const auto still_to_go = static_cast<float>(static_cast<double>(parts_ - part) / parts);
  const Domain domain = domain_of(frame.drawing);
  for (std::size_t row = 0; row < moves.size(); ++row) {
    between->particles.set_position(
        row, domain.wrapped(frame.particles.position(row) - moves[row] * still_to_go));
  }

  Params& params = between->params;
  between->drawing.sprites.trail_length /= static_cast<float>(parts);
  params.set("view.trail", std::min(std::pow(params["view.trail"].number(), 1 / parts),
                                    params.declaration("view.trail").limits.max));
  if (params.has("view.orbit")) params.set("view.orbit", params["view.orbit"].number() / parts);
  if (previous_) {
    CameraPath path;
    path.append(0, pose_of(previous_->params));
    path.append(parts_, pose_of(frame.params));
    params.set(changes_for(pose_at(path, part), params));
  }
  return between;
}

}  // namespace motes
