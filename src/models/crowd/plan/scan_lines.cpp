#include "models/crowd/plan/scan_lines.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "motes/cancel.hpp"

namespace motes::crowd {
namespace {

/// A gap or a run that is narrower than this many cells is only an error of rounding.
constexpr double min_run_length = 1e-6;

/// By the even-odd rule. An edge includes its lower end only, so each line crosses an even number.
void add_runs_within(const Ring& ring, Runs& runs) {
  throw_if_canceled();
  std::vector<std::pair<int, double>> crossings;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    Point low = ring[i];
    Point high = ring[(i + 1) % ring.size()];
    if (low.y > high.y) std::swap(low, high);
    const auto first = static_cast<int>(std::ceil(low.y * lines_per_cell));
    for (int line = first; line < high.y * lines_per_cell; ++line) {
      const double share = (static_cast<double>(line) / lines_per_cell - low.y) / (high.y - low.y);
      crossings.emplace_back(line, low.x + (high.x - low.x) * share);
    }
  }
  std::ranges::sort(crossings);
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
    runs.push_back({crossings[i].first, crossings[i].second, crossings[i + 1].second});
}

Runs merged(Runs runs) {
  std::erase_if(runs, [](const Run& run) { return run.to - run.from < min_run_length; });
  std::ranges::sort(runs, [](const Run& a, const Run& b) {
    return std::tie(a.line, a.from) < std::tie(b.line, b.from);
  });
  Runs result;
  for (const Run& run : runs) {
    if (!result.empty() && result.back().line == run.line &&
        run.from < result.back().to + min_run_length) {
      result.back().to = std::max(result.back().to, run.to);
    } else {
      result.push_back(run);
    }
  }
  return result;
}

Runs runs_within_any(std::span<const Ring> rings) {
  Runs runs;
  for (const Ring& ring : rings) add_runs_within(ring, runs);
  return merged(std::move(runs));
}

}  // namespace

Runs runs_within(std::span<const Polygon> polygons) {
  Runs runs;
  for (const std::span<const Ring> rings : polygons) {
    const Runs own = without(runs_within_any(rings.first(1)), runs_within_any(rings.subspan(1)));
    runs.insert(runs.end(), own.begin(), own.end());
  }
  return merged(std::move(runs));
}

Runs without(const Runs& area, const Runs& holes) {
  Runs rest;
  auto next = holes.begin();
  for (Run run : area) {
    while (next != holes.end() && std::tie(next->line, next->to) <= std::tie(run.line, run.from))
      ++next;
    for (auto hole = next; hole != holes.end() && hole->line == run.line && hole->from < run.to;
         ++hole) {
      if (hole->from > run.from) rest.push_back({run.line, run.from, hole->from});
      run.from = hole->to;
    }
    if (run.from < run.to) rest.push_back(run);
  }
  return rest;
}

}  // namespace motes::crowd
