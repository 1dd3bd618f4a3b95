#include "play/undo_stack.hpp"

#include "core/memory.hpp"

namespace motes {
namespace {

constexpr std::size_t max_undos = 200;

std::size_t bytes_of_world(const UndoPoint& point) {
  return point.position && point.position->moment ? bytes_of(point.position->moment->world) : 0;
}

}  // namespace

void UndoStack::push(UndoPoint before) {
  undo_.push_back(std::move(before));
  redo_.clear();
  if (undo_.size() > max_undos) forget_oldest();
}

const UndoPoint* UndoStack::next(Direction direction) const {
  const auto& points = direction == Direction::undo ? undo_ : redo_;
  return points.empty() ? nullptr : &points.back();
}

void UndoStack::move(Direction direction, UndoPoint left) {
  (direction == Direction::undo ? undo_ : redo_).pop_back();
  (direction == Direction::undo ? redo_ : undo_).push_back(std::move(left));
}

bool UndoStack::forget_oldest() {
  if (undo_.size() <= 1) return false;
  undo_.pop_front();
  return true;
}

void UndoStack::limit_worlds(std::size_t budget) {
  std::size_t bytes = world_bytes();
  for (auto* points : {&undo_, &redo_}) {
    for (UndoPoint& point : *points) {
      if (bytes <= budget) return;
      bytes -= bytes_of_world(point);
      if (point.position) point.position->moment = nullptr;
    }
  }
}

std::size_t UndoStack::world_bytes() const {
  std::size_t bytes = 0;
  for (const auto* points : {&undo_, &redo_}) {
    for (const UndoPoint& point : *points) bytes += bytes_of_world(point);
  }
  return bytes;
}

}  // namespace motes
