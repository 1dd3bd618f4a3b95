// Stands in for ffmpeg.exe, of which Debian has none. It writes its arguments, one to a line, then
// an empty line, and then its input, into the file that the last argument names.

#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string_view>

int wmain(int count, wchar_t** arguments) {
  if (std::getenv("FAKE_FFMPEG_FAILS") != nullptr) {
    std::fputs("Unknown encoder\n", stderr);
    return 1;
  }
  std::FILE* output = _wfopen(arguments[count - 1] + std::wstring_view(L"file:").size(), L"wb");
  if (output == nullptr) return 1;
  for (int i = 1; i < count; ++i)
    std::fprintf(output, "%s\n", std::filesystem::path(arguments[i]).string().c_str());
  std::fputc('\n', output);
  _setmode(_fileno(stdin), _O_BINARY);
  char buffer[4096];
  while (const std::size_t size = std::fread(buffer, 1, sizeof buffer, stdin))
    std::fwrite(buffer, 1, size, output);
  return std::fclose(output);
}
