#include "app/app.hpp"
namespace motes {
void run_window(const Video&, const WindowOptions&) {}
}  // namespace motes
