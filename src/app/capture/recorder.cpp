#include "app/capture/recorder.hpp"

namespace motes {

void Recorder::start(const VideoPlan& plan, std::uint64_t played) {
  Renderer::check_size(plan.size);
  video_ = std::make_shared<std::unique_ptr<VideoWriter>>(
      VideoWriter::open(plan, [this] { return giving_up_.load(); }));
  plan_ = plan;
  next_played_ = played + plan.every;
  frames_ = 0;
}

void Recorder::post(std::function<void(VideoWriter&)> work, std::function<void()> done) {
  const auto worked = std::make_shared<bool>();
  worker_.post(
      [video = video_, work = std::move(work), worked] {
        std::unique_ptr<VideoWriter> writer = std::move(*video);
        if (writer) work(*writer);
        *worked = writer != nullptr;
        *video = std::move(writer);
      },
      [this, video = video_, done = std::move(done),
       worked](const std::optional<std::string>& failure) {
        if (*worked && done) done();
        if (!failure) return;
        failure_ = failure;
        notices_.add(Notices::Tone::problem, failure_title, *failure);
        if (video_ == video) video_.reset();
      });
}

void Recorder::add_frame(Viewport& viewport, const Frame& frame) {
  if (!recording() || frame.played < next_played_) return;
  next_played_ = frame.played + plan_.every;
  ++frames_;
  post([image = viewport.capture(plan_.size, plan_.transparent),
        seconds = static_cast<double>(frame.step) / plan_.steps_per_second](VideoWriter& writer) {
    writer.add(image, seconds);
  });
}

void Recorder::stop() {
  if (recording() && frames_ == 0) {
    notices_.add(Notices::Tone::note, "Nothing was recorded",
                 "A video gets its frames while the scene plays.");
  } else if (recording()) {
    post([](VideoWriter& writer) { writer.finish(); },
         [this, place = plan_.place()] {
           notices_.add(Notices::Tone::done, "Video saved", place.string());
         });
  }
  video_.reset();
}

void Recorder::finish() {
  stop();
  worker_.drain();
  if (failure_) throw std::runtime_error(*failure_);
}

}  // namespace motes
