// Counts the selected rows of each work group, and finds the highest id of all rows.

shared uint selected_here;
shared uint highest_here;

void main() {
  bool is_first = gl_LocalInvocationID.x == 0u;
  if (is_first) selected_here = highest_here = 0u;
  memoryBarrierShared();
  barrier();
  uint row = invocation();
  if (is_selected(row)) atomicAdd(selected_here, 1u);
  if (row < count) atomicMax(highest_here, source[COLUMNS * stride + row]);
  memoryBarrierShared();
  barrier();
  if (!is_first) return;
  group_starts[group_number()] = selected_here;
  if (selected_here > 0u) atomicAdd(selected_count, selected_here);
  atomicMax(highest_id, highest_here);
}
