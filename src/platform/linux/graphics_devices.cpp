#include "platform/graphics_devices.hpp"

#include <SDL.h>
#include <SDL_egl.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <future>
#include <optional>

namespace motes {
namespace {

const std::filesystem::path drm_folder = "/sys/class/drm";

/// SDL looks at no more.
constexpr EGLint max_egl_devices = 8;
constexpr unsigned gl_vendor = 0x1F00;
constexpr unsigned gl_renderer = 0x1F01;

/// EGL is loaded only when needed, and stays, since graphics drivers do not like to be unloaded.
template <class Function>
Function egl_function(const char* name) {
  static void* const library = SDL_LoadObject("libEGL.so.1");
  if (library == nullptr) return nullptr;
  const auto find =
      reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(SDL_LoadFunction(library, "eglGetProcAddress"));
  return find != nullptr ? reinterpret_cast<Function>(find(name)) : nullptr;
}

struct DriverNames {
  std::string vendor;
  std::string renderer;
};

/// Only a context knows them. Empty if the device gives none.
std::optional<DriverNames> names_of(EGLDeviceEXT device) {
  EGLDisplay display = egl_function<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT")(
      EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  if (egl_function<PFNEGLINITIALIZEPROC>("eglInitialize")(display, nullptr, nullptr) == EGL_FALSE)
    return std::nullopt;
  egl_function<PFNEGLBINDAPIPROC>("eglBindAPI")(EGL_OPENGL_API);
  EGLContext context =
      egl_function<PFNEGLCREATECONTEXTPROC>("eglCreateContext")(display, nullptr, nullptr, nullptr);
  const auto make_current = egl_function<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
  std::optional<DriverNames> names;
  if (context != nullptr && make_current(display, nullptr, nullptr, context) == EGL_TRUE) {
    const auto gl_string = egl_function<const char* (*)(unsigned)>("glGetString");
    names = {gl_string(gl_vendor), gl_string(gl_renderer)};
    make_current(display, nullptr, nullptr, nullptr);
  }
  if (context != nullptr)
    egl_function<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext")(display, context);
  egl_function<PFNEGLTERMINATEPROC>("eglTerminate")(display);
  egl_function<PFNEGLRELEASETHREADPROC>("eglReleaseThread")();
  return names;
}

std::string property_of(EGLDeviceEXT device, EGLint property) {
  const char* text =
      egl_function<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(device, property);
  return text != nullptr ? text : "";
}

/// Mesa's name of a card, such as pci-0000_01_00_0.
std::string prime_tag_of(EGLDeviceEXT device) {
  const std::filesystem::path card = property_of(device, EGL_DRM_DEVICE_FILE_EXT);
  std::error_code ignored;
  std::string address =
      std::filesystem::canonical(drm_folder / card.filename() / "device", ignored).filename();
  std::ranges::replace_if(
      address, [](char letter) { return letter == ':' || letter == '.'; }, '_');
  return "pci-" + address;
}

/// Off screen, SDL takes the device by its number. A window is up to the vendor's own variables.
GraphicsDevice described(EGLDeviceEXT device, std::size_t index, const DriverNames& names) {
  const bool is_nvidia = names.vendor.starts_with("NVIDIA");
  GraphicsDevice result{names.renderer,
                        {{"SDL_HINT_EGL_DEVICE", std::to_string(index)},
                         {"__GLX_VENDOR_LIBRARY_NAME", is_nvidia ? "nvidia" : "mesa"}}};
  if (is_nvidia) {
    result.environment.emplace_back("__NV_PRIME_RENDER_OFFLOAD", "1");
  } else if (property_of(device, EGL_EXTENSIONS).find("EGL_MESA_device_software") !=
             std::string::npos) {
    result.environment.emplace_back("LIBGL_ALWAYS_SOFTWARE", "1");
  } else {
    result.environment.emplace_back("DRI_PRIME", prime_tag_of(device));
  }
  return result;
}

std::vector<GraphicsDevice> devices_of_egl() {
  std::array<EGLDeviceEXT, max_egl_devices> devices{};
  EGLint count = 0;
  if (const auto query = egl_function<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT"))
    query(max_egl_devices, devices.data(), &count);
  std::vector<GraphicsDevice> found;
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
    if (const auto names = names_of(devices.at(i)))
      found.push_back(described(devices.at(i), i, *names));
  }
  return found;
}

}  // namespace

std::size_t graphics_card_count() {
  std::error_code ignored;
  std::size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(drm_folder, ignored))
    count += entry.path().filename().string().starts_with("renderD") ? 1 : 0;
  return count;
}

std::vector<GraphicsDevice> graphics_devices() {
  // On a thread of its own, since the caller's may have a current context.
  return std::async(std::launch::async, devices_of_egl).get();
}

void prefer_graphics_device(const GraphicsDevice& device) {
  for (const auto& [name, value] : device.environment) SDL_setenv(name.c_str(), value.c_str(), 1);
}

}  // namespace motes
