#include "check/pair_law.hpp"

#include <algorithm>
#include <sstream>

namespace motes::check {
namespace {

constexpr int pairs_per_link = 24;

std::vector<std::string> words_of(std::string_view text) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

class PairTrials {
 public:
  PairTrials(const Law& law, const Pass& pass, const Particles& particles,
             std::optional<std::size_t> species_column, Problems& problems)
      : law_(law),
        pass_(pass),
        particles_(particles),
        species_column_(species_column),
        fields_(words_of(law.sum_fields)),
        problems_(problems) {}

  void try_link(int link) {
    const Link& declared = pass_.links[static_cast<std::size_t>(link)];
    const std::vector<std::size_t> movers = rows_of(declared.mover);
    const std::vector<std::size_t> neighbors = rows_of(declared.neighbor);
    if (movers.empty() || neighbors.empty()) return;
    for (int i = 0; i < pairs_per_link; ++i) {
      const std::size_t self = any_of(movers);
      const std::size_t other = any_of(neighbors);
      const Vec3 direction =
          particles_.dimensions() == 3 ? random_.on_sphere() : on_circle(random_.unit());
      const Vec3 within = std::isfinite(declared.reach)
                              ? direction * (declared.reach * random_.between(0.02f, 1))
                              : particles_.position(other) - particles_.position(self);
      check_adding({link, self, other, within});
      if (declared.mover == declared.neighbor) check_self({link, self, self, {}});
      if (!std::isfinite(declared.reach)) continue;
      for (const float factor : {1.001f, 1.1f, 2.0f, 30.0f})
        check_beyond({link, self, other, direction * (declared.reach * factor)});
    }
  }

 private:
  struct Trial {
    int link;
    std::size_t self;
    std::size_t other;
    Vec3 offset;
  };

  /// The GPU may split a particle's neighbors into parts, and add the sums of the parts.
  void check_adding(const Trial& trial) {
    const std::vector<float> term = term_of(trial);
    std::vector<float> before = term;
    for (float& field : before) field = (std::abs(field) + 1e-3f) * random_.between(-4, 4);
    const std::vector<float> after = sum_after(trial, before);
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      const float error = std::abs(after[i] - before[i] - term[i]);
      if (!(error > 1e-2f * (std::abs(before[i]) + std::abs(term[i])))) continue;
      problems_.add(
          "The law's `interact` does not just add to Sum::{}; it must, since the GPU sums the "
          "neighbors in parts and then adds the parts.",
          fields_[i]);
    }
  }

  void check_self(const Trial& trial) {
    if (const std::string* field = changed_field(trial)) {
      problems_.add(
          "The law adds to Sum::{} at distance zero; it must add exactly zero there, since some "
          "backends let a particle meet itself.",
          *field);
    }
  }

  void check_beyond(const Trial& trial) {
    if (const std::string* field = changed_field(trial)) {
      problems_.add(
          "The law adds to Sum::{} beyond the reach of link {}; it must add exactly zero there, "
          "since backends differ in which farther particles they visit.",
          *field, trial.link);
    }
  }

  /// The first field to which the pair adds something, or null.
  const std::string* changed_field(const Trial& trial) const {
    const std::vector<float> term = term_of(trial);
    for (std::size_t i = 0; i < term.size(); ++i) {
      if (term[i] != 0) return &fields_[i];
    }
    return nullptr;
  }

  std::vector<float> term_of(const Trial& trial) const {
    return sum_after(trial, std::vector<float>(fields_.size()));
  }

  std::vector<float> sum_after(const Trial& trial, std::vector<float> sum) const {
    const std::vector<float> self = values_of(trial.self);
    const std::vector<float> other = values_of(trial.other);
    NeighborPair pair{trial.link, self, other, trial.offset};
    if (const LawTable* table = pass_.table.get(); table != nullptr && table->species > 0) {
      const std::size_t cell = species_of(trial.self) * table->species + species_of(trial.other);
      pair.coefficients = &table->values.at(cell * table->coefficients);
    }
    law_.interact(pass_, pair, sum);
    return sum;
  }

  std::vector<float> values_of(std::size_t row) const {
    std::vector<float> values(particles_.column_count());
    for (std::size_t c = 0; c < values.size(); ++c) values[c] = particles_[c][row];
    return values;
  }

  std::size_t species_of(std::size_t row) const {
    return species_column_ ? static_cast<std::size_t>(particles_[*species_column_][row]) : 0;
  }

  std::vector<std::size_t> rows_of(int species) const {
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < particles_.size(); ++row) {
      if (species == Link::any_species || static_cast<int>(species_of(row)) == species)
        rows.push_back(row);
    }
    return rows;
  }

  std::size_t any_of(const std::vector<std::size_t>& rows) {
    return rows[static_cast<std::size_t>(random_.below(static_cast<int>(rows.size())))];
  }

  const Law& law_;
  const Pass& pass_;
  const Particles& particles_;
  std::optional<std::size_t> species_column_;
  std::vector<std::string> fields_;
  Problems& problems_;
  Random random_{particles_.hash(), "pair trials"};
};

}  // namespace

void check_pair_law(const Law& law, const Pass& pass, const Particles& particles,
                    std::optional<std::size_t> species_column, Problems& problems) {
  if (law.interact == nullptr || !law.has_pairs()) return;
  PairTrials trials(law, pass, particles, species_column, problems);
  for (int link = 0; link < std::ssize(pass.links); ++link) trials.try_link(link);
}

}  // namespace motes::check
