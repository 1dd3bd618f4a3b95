#pragma once

#include <chrono>

#include "app/session/session.hpp"

namespace motes {

/// Keeps the answer to a question about the world up to date. After each answer it rests in
/// proportion to what that cost, so that a large world is not slowed much.
template <class Answer>
class WorldWatch {
 public:
  /// It may be a step old.
  const std::optional<Answer>& answer() const { return answer_; }
  /// Whether the world has changed, and the question has yet to be asked.
  bool is_waiting() const { return is_waiting_; }

  /// The question is another from now on, so no earlier one's answer is taken.
  void reset() {
    answer_.reset();
    seen_ = {};
    is_asking_ = is_waiting_ = false;
    due_ = {};
    ++question_number_;
  }

  /// Asks, if the world has changed since the last time.
  void update(Session& session, std::function<Answer(History&)> question) {
    // The marks are replaced with every command.
    const WorldVersion now{session.frame().epoch, session.frame().step,
                           session.status().timeline.marks};
    is_waiting_ = now != seen_;
    if (!is_waiting_ || is_asking_ || Clock::now() < due_) return;
    seen_ = now;
    is_asking_ = true;
    using Timed = std::pair<Answer, Clock::duration>;
    session.ask<Timed>(
        [question = std::move(question)](History& history) {
          const Clock::time_point began = Clock::now();
          Answer answer = question(history);
          return Timed{std::move(answer), Clock::now() - began};
        },
        [this, number = question_number_](Timed timed) {
          if (number != question_number_) return;
          answer_ = std::move(timed.first);
          is_asking_ = false;
          if (timed.second > negligible_cost) due_ = Clock::now() + rest_per_cost * timed.second;
        },
        Player::Urgency::background);
  }

 private:
  using Clock = std::chrono::steady_clock;
  using WorldVersion = std::tuple<std::uint64_t, std::uint64_t, std::shared_ptr<const void>>;

  static constexpr int rest_per_cost = 3;
  static constexpr std::chrono::milliseconds negligible_cost{3};

  std::optional<Answer> answer_;
  WorldVersion seen_;
  bool is_asking_ = false;
  bool is_waiting_ = false;
  Clock::time_point due_;
  std::uint64_t question_number_ = 0;
};

}  // namespace motes
