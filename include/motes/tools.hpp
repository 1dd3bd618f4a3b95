#pragma once

#include "motes/domain.hpp"
#include "motes/model.hpp"

/// The stock mouse tools, and the parts that they are made of.
namespace motes {

/// Gives a model all four stock tools and their sliders, with no help from its law or its `dab`.
/// Repel and Attract then move particles directly. `defaults` has the brush's radius and strength,
/// both in world units. Call it after the columns and parameters have been declared.
void add_stock_tools(ModelInfo& info, const Brush& defaults);

/// The tool `repel`. While time runs, the model's step must apply it: see `force_of`.
Tool repel_tool();
/// The tool `attract`. While time runs, the model's step must apply it: see `force_of`.
Tool attract_tool();
/// The tool `add`. With `uses_species`, the toolbar lets the user choose the species to add.
Tool add_tool(bool uses_species = false);
/// The tool `erase`.
Tool erase_tool();

/// Declares `view.tool_radius` and `view.tool_strength`, with the brush's values as their defaults.
void add_brush_params(ParamTable& table, const Brush& defaults);

/// Carries out one touch of a tool as the engine does: calls `Model::dab`, and then stores the new
/// counts if the tool adds or removes particles.
void apply_tool(const Model& model, World& world, const Brush& brush);

/// The offset to `position` from the nearest point of the brush's ray, in world units. In two
/// dimensions, that is the offset from the brush's center.
Vec3 offset_from(const Brush& brush, Vec3 position);

/// The held brush as a law's `brush_push` takes it: the strength is negative for `attract`, and
/// zero if no brush is held.
Brush force_of(const std::optional<Brush>& held);

/// Moves the particles within the brush away from it, or toward it if its tool is `attract`, by up
/// to its strength. The brush reaches across periodic edges, but the particles are not wrapped.
void push_particles(Particles& particles, const Brush& brush, const Domain& domain = {});
/// The same, wherever the particles are: it fetches nothing from the GPU.
void push_particles(ParticleStore& particles, const Brush& brush, const Domain& domain = {});

/// Removes the particles within the brush, which reaches across periodic edges.
void erase_particles(Particles& particles, const Brush& brush, const Domain& domain = {});
/// The same, wherever the particles are: it fetches nothing from the GPU.
void erase_particles(ParticleStore& particles, const Brush& brush, const Domain& domain = {});

/// Lets `confine` bring back the particles that a tool has left outside a box. It must leave those
/// inside as they are, and may not add or remove any. From the GPU it gets only those outside.
void confine_strays(ParticleStore& particles, const Box& box,
                    const std::function<void(Particles&)>& confine);

/// Appends `amount` particles, but at least 1 and at most 10,000, at random places within the
/// brush. Their other columns are zero. Returns the first new row, for
/// `ParticleStore::write_from`.
std::size_t add_particles(World& world, const Brush& brush, float amount);

/// Removes the newest particles, or appends copies of random ones, until there are `count`. Each
/// copy is moved by up to `spread` world units. Returns the first new row.
std::size_t resize_by_copying(World& world, std::size_t count, float spread);

}  // namespace motes
