// Follows a particle's move among walls. It is compiled both as C++ and as GLSL, and reads the
// numbers that walls.cpp lays out with `table(i)`.
//
// Nothing leaks, since a particle moves only by straight pieces that were found to touch no wall.
// A contact moves its goal instead of the particle. Each test goes by absolute positions, so
// rounding errors do not add up, and even the thinnest wall is many times as thick as they are.

const int header_size = 14;
// With these many contacts, as in a sharp corner, or tests, a particle stays where it has got to.
const int max_contacts = 8;
const int max_work = 2048;

vec2 pair_at(int index) { return vec2(table(index), table(index + 1)); }

vec2 grid_origin() { return pair_at(0); }
vec2 grid_cells() { return pair_at(2); }
float cells_per_unit() { return table(4); }
float piece_length() { return table(5); }  // A cell lists all walls that are this near to it.
float skin() { return table(6); }          // A length safely above all rounding errors.
float bounce() { return table(7); }
vec2 period() { return pair_at(8); }  // Zero along an axis that does not wrap.
vec2 first_inside() { return pair_at(10); }
vec2 last_inside() { return pair_at(12); }

// For each cell, the table says where its entries begin. An entry has the least distance from the
// cell to a wall's surface, by which they are sorted, and the index of these numbers:
vec2 start_of(int wall) { return pair_at(wall); }
vec2 direction_of(int wall) { return pair_at(wall + 2); }
float length_of(int wall) { return table(wall + 4); }
float radius_of(int wall) { return table(wall + 5); }

float min_radius() { return 4.0f * skin(); }

int cell_at(vec2 point) {
  vec2 cell =
      clamp((point - grid_origin()) * cells_per_unit(), vec2(0.0f, 0.0f), grid_cells() - 1.0f);
  return int(cell.y) * int(grid_cells().x) + int(cell.x);
}

int entries_of(int cell) { return int(table(header_size + cell)); }

// In a wall's own coordinates, x runs along it and y across.
vec2 to_wall(int wall, vec2 v) {
  vec2 along = direction_of(wall);
  return vec2(dot(v, along), along.x * v.y - along.y * v.x);
}

vec2 from_wall(int wall, vec2 v) {
  vec2 along = direction_of(wall);
  return along * v.x + vec2(-along.y, along.x) * v.y;
}

struct Contact {
  float travel;  // How far the particle gets before it.
  vec2 normal;
  float gap;  // From the particle to the tangent there; negative inside the wall.
};

Contact no_contact() {
  Contact none = {3e38f, vec2(0.0f, 0.0f), 0.0f};
  return none;
}

// Whether a move of this length surely does not reach the wall. It needs no root.
bool is_out_of_reach(int wall, vec2 position, float travel) {
  vec2 at = to_wall(wall, position - start_of(wall));
  at.x -= clamp(at.x, 0.0f, length_of(wall));
  return dot(at, at) > (radius_of(wall) + travel) * (radius_of(wall) + travel);
}

// `at` is in the wall's coordinates.
Contact nearest_surface(int wall, vec2 at) {
  at.x -= clamp(at.x, 0.0f, length_of(wall));
  float away = length(at);
  Contact nearest = {0.0f, from_wall(wall, away > 0.0f ? at / away : vec2(0.0f, 1.0f)),
                     away - radius_of(wall)};
  return nearest;
}

// Where a ray from outside meets a wall of this radius. It is in the wall's coordinates.
Contact ray_contact(int wall, float radius, vec2 at, vec2 heading) {
  float side = at.y < 0.0f ? -1.0f : 1.0f;
  float height = side * at.y - radius;
  float along = at.x;
  if (height > 0.0f) {
    if (side * heading.y > -1e-20f) return no_contact();
    Contact on_side = {height / (-side * heading.y), from_wall(wall, vec2(0.0f, side)), height};
    along += heading.x * on_side.travel;
    if (along >= 0.0f && along <= length_of(wall)) return on_side;
  }
  if (along > 0.0f) at.x -= length_of(wall);
  float ahead = -dot(at, heading);
  float aside = heading.x * at.y - heading.y * at.x;
  if (ahead <= 0.0f || abs(aside) >= radius) return no_contact();
  float half_chord = sqrt((radius - aside) * (radius + aside));
  vec2 normal = (vec2(-heading.y, heading.x) * aside - heading * half_chord) / radius;
  Contact on_end = {ahead - half_chord, from_wall(wall, normal), dot(at, normal) - radius};
  return on_end;
}

// Only a wall that is put on top of a particle can bury it.
bool is_buried(Contact nearest) { return nearest.gap < -2.0f * skin(); }

Contact contact_with(int wall, vec2 position, vec2 heading, float travel) {
  if (is_out_of_reach(wall, position, travel)) return no_contact();
  vec2 at = to_wall(wall, position - start_of(wall));
  Contact nearest = nearest_surface(wall, at);
  float radius = radius_of(wall);
  if (is_buried(nearest)) {  // On its way out, it must still keep off the middle line.
    nearest.gap += radius - min_radius();
    radius = min_radius();
  }
  if (nearest.gap > 0.0f) return ray_contact(wall, radius, at, to_wall(wall, heading));
  // From within, it must move outward by more than rounding can take back.
  if (dot(heading, nearest.normal) * travel < 0.25f * skin()) return nearest;
  return no_contact();
}

// The surface of the wall that a point is deepest in, or a gap of zero.
Contact way_out(vec2 position) {
  Contact deepest = no_contact();
  int cell = cell_at(position);
  for (int i = entries_of(cell); i < entries_of(cell + 1) && table(i) < 0.0f; i += 2) {
    int wall = int(table(i + 1));
    if (is_out_of_reach(wall, position, 0.0f)) continue;
    Contact nearest = nearest_surface(wall, to_wall(wall, position - start_of(wall)));
    if (nearest.gap < deepest.gap) deepest = nearest;
  }
  return deepest;
}

// Outside the grid, which holds all walls, the pieces may be longer.
float longest_piece(vec2 position) {
  vec2 before = grid_origin() - position;
  vec2 after = position - grid_origin() - grid_cells() / cells_per_unit();
  return max(piece_length(), 0.5f * max(max(before.x, before.y), max(after.x, after.y)));
}

// The whole periods in a length along one axis, rounded down, but no more than two.
float periods_in(float stretch, float size) {
  if (size == 0.0f || (stretch >= 0.0f && stretch < size)) return 0.0f;
  return size * clamp(floor(stretch / size), -2.0f, 2.0f);
}

vec2 periods_in(vec2 stretch) {
  return vec2(periods_in(stretch.x, period().x), periods_in(stretch.y, period().y));
}

// Confined along the axes that do not wrap.
vec2 within_edges(vec2 point) {
  vec2 inside = clamp(point, first_inside(), last_inside());
  return vec2(period().x > 0.0f ? point.x : inside.x, period().y > 0.0f ? point.y : inside.y);
}

struct Motion {
  vec2 position;
  vec2 velocity;
};

Motion bounced(Motion goal, vec2 position, Contact contact) {
  vec2 way = goal.position - position;
  float depth = max(-dot(way, contact.normal) - contact.gap, 0.0f);
  float lift = skin() * max(1.0f, length(way) / piece_length());  // A skin in the next piece.
  goal.position = goal.position + contact.normal * ((1.0f + bounce()) * depth + lift);
  vec2 velocity = clamp(goal.velocity, vec2(-1e18f, -1e18f), vec2(1e18f, 1e18f));
  goal.velocity =
      velocity - contact.normal * ((1.0f + bounce()) * min(dot(velocity, contact.normal), 0.0f));
  return goal;
}

// `goal` is the particle as a step without walls has left it.
Motion deflected(vec2 position, Motion goal) {
  // The velocity tells across which edges it has wrapped.
  goal.position =
      goal.position + periods_in(position + goal.velocity - goal.position + period() * 0.5f);
  Contact deepest = way_out(position);
  if (is_buried(deepest)) {
    goal.position = position + deepest.normal * (skin() - deepest.gap);
    goal.velocity = vec2(0.0f, 0.0f);
  }

  int contacts = 0;
  for (int work = 0; work < max_work && contacts <= max_contacts; ++work) {
    goal.position = within_edges(goal.position);
    float remaining = length(goal.position - position);
    if (!(remaining > 0.0f && remaining < 1e19f)) break;
    vec2 heading = (goal.position - position) / remaining;
    float travel = remaining < piece_length() ? remaining : min(remaining, longest_piece(position));

    Contact first = no_contact();
    int cell = cell_at(position);
    for (int i = entries_of(cell); i < entries_of(cell + 1) && table(i) <= travel; i += 2) {
      Contact contact = contact_with(int(table(i + 1)), position, heading, travel);
      if (contact.travel < first.travel) first = contact;
      ++work;
    }
    if (first.travel <= travel) {
      goal = bounced(goal, position, first);
      ++contacts;
      continue;
    }

    position = travel == remaining ? goal.position : position + heading * travel;
    vec2 shift = periods_in(position - first_inside());
    position = clamp(position - shift, first_inside(), last_inside());
    goal.position = goal.position - shift;
    if (travel == remaining) break;
  }
  goal.position = position;
  return goal;
}
