#include "platform/graphics_devices.hpp"

#include <future>

#include "platform/windows/win32.hpp"

// This needs windows.h before it.
#include <GL/gl.h>

// Windows chooses the GPU for OpenGL, by the user's graphics settings, and a program cannot ask for
// another. So there is only ever one device.
namespace motes {
namespace {

/// Only a context knows the name, and a context needs a window.
std::vector<GraphicsDevice> device_of_hidden_window() {
  HWND window =
      CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
  if (window == nullptr) return {};
  HDC surface = GetDC(window);
  PIXELFORMATDESCRIPTOR format{};
  format.nSize = sizeof format;
  format.nVersion = 1;
  format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
  format.cColorBits = 24;
  SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format);
  std::vector<GraphicsDevice> found;
  if (HGLRC context = wglCreateContext(surface)) {
    if (wglMakeCurrent(surface, context) != 0)
      found.push_back({reinterpret_cast<const char*>(glGetString(GL_RENDERER)), {}});
    wglMakeCurrent(nullptr, nullptr);
    wglDeleteContext(context);
  }
  ReleaseDC(window, surface);
  DestroyWindow(window);
  return found;
}

}  // namespace

std::size_t graphics_card_count() { return 1; }

std::vector<GraphicsDevice> graphics_devices() {
  // On a thread of its own, since the caller's may have a current context.
  return std::async(std::launch::async, device_of_hidden_window).get();
}

void prefer_graphics_device(const GraphicsDevice& /*device*/) {}

}  // namespace motes
