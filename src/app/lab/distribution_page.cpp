#include "app/lab/distribution_page.hpp"

#include <algorithm>

#include "app/lab/figure_card.hpp"
#include "core/text.hpp"
#include "motes/measures.hpp"

namespace motes {
namespace {

using namespace ui;

constexpr std::chrono::milliseconds min_distribution_gap{60};
/// Sampling takes at most a quarter of one core's time.
constexpr int time_per_sampling = 4;

const DistributionInfo& info_of(Distribution::Kind kind) {
  return distribution_infos.at(static_cast<std::size_t>(kind));
}

/// Whether a particle may have gone so far around a periodic world that its way cannot be told.
bool may_have_lapped(const Model& model, const World& world, std::uint64_t steps) {
  const Drawing drawing = model.draw(world);
  const double way = mean_speed(world.particles.read()) * drawing.sprites.trail_length *
                     static_cast<double>(steps);
  const Vec3 period = domain_of(drawing).period();
  return steps > 1 &&
         std::ranges::any_of(std::array{period.x, period.y, period.z},
                             [&](float length) { return length > 0 && way > length / 4; });
}

}  // namespace

/// The samples since the user last chose something, or time last jumped.
class DistributionPage::Analysis {
 public:
  Analysis(Distribution::Kind kind, const Distribution::Options& options, bool averages)
      : kind_(kind), options_(options), averages_(averages) {}

  void add(const Moment& moment, std::uint64_t epoch) {
    const CancellationScope scope(&cancellation);
    const Model& model = *moment.scene->model;
    const World& world = moment.world;
    const bool is_displacement = kind_ == Distribution::Kind::displacement;
    // It is chosen once, so that the axis keeps still.
    if (!options_.link_distance && !is_displacement && kind_ != Distribution::Kind::speed)
      options_.link_distance = default_link_distance(model, world);

    const bool continues = distribution_ && epoch == epoch_ && world.step >= last_step_;
    const bool lapped =
        continues && is_displacement && may_have_lapped(model, world, world.step - last_step_);
    if (!continues || lapped || !(averages_ || is_displacement)) {
      distribution_ = make_distribution(kind_, options_);
      first_step_ = next_sample_ = world.step;
    }
    epoch_ = epoch;
    last_step_ = world.step;
    distribution_->follow(model, world);
    if (world.step >= next_sample_) {
      distribution_->sample(model, world);
      // A long curve needs no more points than a plot has pixels.
      next_sample_ = world.step + 1 + (is_displacement ? (world.step - first_step_) / 500 : 0);
    }
    figure = distribution_->figure();
    figure.title = figure_title(*moment.scene);
    if (lapped)
      figure.caption = "Play more slowly, so that particles can be followed across edges.";
  }

  float link_distance() const { return options_.link_distance.value_or(0); }

  Cancellation cancellation;
  Figure figure;

 private:
  Distribution::Kind kind_;
  Distribution::Options options_;
  bool averages_;
  std::unique_ptr<Distribution> distribution_;
  std::uint64_t epoch_ = 0;
  std::uint64_t first_step_ = 0;
  std::uint64_t last_step_ = 0;
  std::uint64_t next_sample_ = 0;
};

DistributionPage::~DistributionPage() { analysis_->cancellation.request(); }

void DistributionPage::start_over() {
  if (analysis_) analysis_->cancellation.request();
  analysis_ = std::make_shared<Analysis>(kind_, options_, averages_);
  is_sampling_ = false;
  sampled_.reset();
  rested_at_ = {};
}

void DistributionPage::update(bool shown) {
  worker_.poll();
  if (std::exchange(opened_count_, session_.opened_count()) != session_.opened_count()) {
    options_ = {};
    figure_.reset();
    start_over();
  }
  is_stale_ = false;
  if (!shown || session_.status().seeking) return;
  const Frame& frame = session_.frame();
  const WorldKey key{frame.epoch, frame.step, frame.count};
  // A tool also moves the particles while time stands still.
  if (frame.touched && ImGui::IsAnyMouseDown()) sampled_.reset();
  is_stale_ = sampled_ != key;
  if (!is_stale_ || is_sampling_ || Clock::now() < rested_at_) return;
  sampled_ = key;
  take_sample();
}

void DistributionPage::take_sample() {
  struct Copy {
    std::shared_ptr<const Moment> moment;
    std::uint64_t epoch;
  };
  is_sampling_ = true;
  const auto analyze = [this, analysis = analysis_](const Copy& copy) {
    const auto work = [=] { ThreadPool(1).run([&] { analysis->add(*copy.moment, copy.epoch); }); };
    worker_.post(work, [=, this, began = Clock::now()](const std::optional<std::string>& failure) {
      if (analysis != analysis_) return;
      // After a failure there are no more samples until the user chooses again.
      if (failure)
        return session_.notices().add(Notices::Tone::problem, "That cannot be measured", *failure);
      is_sampling_ = false;
      figure_ = analysis->figure;
      link_distance_ = analysis->link_distance();
      rested_at_ = began + std::max<Clock::duration>(min_distribution_gap,
                                                     time_per_sampling * (Clock::now() - began));
    });
  };
  session_.ask<Copy>(
      [](History& history) {
        return Copy{history.simulation().copy_moment(), history.simulation().epoch()};
      },
      analyze, Player::Urgency::background);
}

std::vector<Figure> DistributionPage::figures() const {
  return figure_ ? std::vector{*figure_} : std::vector<Figure>();
}

void DistributionPage::edit_length(const char* label, const char* help, double shown,
                                   std::optional<float>& length) {
  ImGui::AlignTextToFramePadding();
  text(label, color::soft);
  ImGui::SameLine();
  auto typed = fields_.edit("##length", rough_number(shown), shortest(rounded(shown, 6)), px(56));
  tooltip(label, help);
  ImGui::SameLine();
  if (!typed) return;
  std::ranges::replace(*typed, ',', '.');
  session_.attempt("That value is not allowed", [&] {
    const std::optional<double> number = parse_number(*typed);
    const Param rule{.key = label, .limits = {1e-9, 1e9}};
    length = rule.validated(number ? Value(*number) : Value(*typed)).real();
    start_over();
  });
}

void DistributionPage::draw_controls() {
  using enum Distribution::Kind;
  if (begin_dropdown("kind", info_of(kind_).label, px(200), px(230))) {
    for (const auto kind : {speed, cluster_size, radial, displacement}) {
      if (!menu_row(info_of(kind).label, kind == kind_)) continue;
      kind_ = kind;
      figure_.reset();
      start_over();
    }
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (kind_ == displacement) {
    if (ImGui::Button("Start here")) start_over();
    tooltip("Start here", "Measures from where the particles are now.");
    return ImGui::SameLine();
  }
  if (kind_ == cluster_size) {
    edit_length("Link", "Particles within this many units of each other are in one cluster.",
                link_distance_, options_.link_distance);
  } else if (kind_ == radial) {
    edit_length("Range", "The largest distance, in units. It stops at half of the world.",
                figure_ ? figure_->x.includes.value_or(Range{}).max : 0, options_.radial_range);
  }
  if (toggle("average", averages_)) start_over();
  tooltip("Average", "Shows the mean of all samples from now on, which is smoother.");
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  text("Average", color::soft);
  ImGui::SameLine();
}

void DistributionPage::draw(ImVec2 size) {
  const std::vector<Figure> shown = shown_figures();
  const FigureCard card(shown.empty() ? Figure{.caption = "Measuring…"} : shown.front(), size,
                        {.help = info_of(kind_).help});
}

}  // namespace motes
