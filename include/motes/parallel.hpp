#pragma once

#include <cstddef>
#include <functional>

/// Loops on the threads that the user has given to the simulation. They throw Canceled once their
/// work has been abandoned, and pass on any exception that the work throws.
namespace motes {

/// Calls `work(begin, end)` in parallel on ranges that cover 0 to `count`, ends excluded. The
/// ranges are about `grain` long or longer. They differ from call to call, so no result may depend
/// on them.
void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& work);

/// Calls `work(i)` in parallel for each i from 0 to `count - 1`.
void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace motes
