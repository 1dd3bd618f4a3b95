#include "platform/child_process.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>
#include <utility>

#include "platform/file_system.hpp"
#include "platform/windows/command_line.hpp"
#include "platform/windows/win32.hpp"

namespace motes {
namespace {

/// How long a wait lasts before `give_up` is called.
constexpr DWORD give_up_interval_ms = 250;
constexpr DWORD pipe_bytes = 1U << 20U;

OwnedHandle owned_or_throw(HANDLE handle) {
  OwnedHandle result = owned(handle);
  if (!result) throw_windows_error();
  return result;
}

/// Looks beside Motes and then on the path. Windows itself would also look in the working folder,
/// where a download may have left any program.
std::wstring find_program(const std::string& name) {
  const Path motes = text_from(
      [](wchar_t* buffer, DWORD size) { return GetModuleFileNameW(nullptr, buffer, size); });
  std::wstring folders = text_from(
      [](wchar_t* buffer, DWORD size) { return GetEnvironmentVariableW(L"PATH", buffer, size); });
  folders.erase(folders.find_last_not_of(L';') + 1);
  folders = motes.parent_path().native() + (folders.empty() ? L"" : L";") + folders;
  std::wstring found = text_from([&](wchar_t* buffer, DWORD size) {
    return SearchPathW(folders.c_str(), to_utf16(name).c_str(), L".exe", size, buffer, nullptr);
  });
  if (found.empty())
    throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
  return found;
}

std::string unique_name() {
  return fmt::format("motes-{}-{:08x}", GetCurrentProcessId(), std::random_device()());
}

OwnedHandle open_inheritable(const std::wstring& name, DWORD access, DWORD disposition,
                             DWORD flags) {
  SECURITY_ATTRIBUTES inheritable{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
  return owned_or_throw(
      CreateFileW(name.c_str(), access, 0, &inheritable, disposition, flags, nullptr));
}

/// Windows ends all processes in this job once it is closed, also if Motes crashes.
OwnedHandle make_job() {
  OwnedHandle job = owned_or_throw(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

OwnedHandle spawn(const std::vector<std::string>& command, HANDLE input, HANDLE output,
                  HANDLE job) {
  const std::wstring program = find_program(command.at(0));
  std::wstring line;
  for (const std::string& argument : command)
    line += (line.empty() ? L"" : L" ") + to_utf16(quoted_argument(argument));

  // Without this list, the child would also inherit the pipes of children that start meanwhile.
  std::array<HANDLE, 2> inherited{input, output};
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> attributes(size);
  STARTUPINFOEXW startup{};
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            inherited.data(), sizeof inherited, nullptr, nullptr);
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdInput = input;
  startup.StartupInfo.hStdOutput = output;
  startup.StartupInfo.hStdError = output;

  // With a hidden console of its own, the child does not receive the Ctrl+C that is meant for
  // Motes.
  PROCESS_INFORMATION child{};
  const BOOL started =
      CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                     CREATE_NO_WINDOW | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                     nullptr, &startup.StartupInfo, &child);
  const DWORD error = GetLastError();
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  if (started == 0) throw_windows_error(error);
  const OwnedHandle thread = owned(child.hThread);
  AssignProcessToJobObject(job, child.hProcess);
  ResumeThread(thread.get());
  return owned(child.hProcess);
}

/// Returns false if the wait was given up.
bool wait_for(HANDLE object, const GiveUp& give_up) {
  while (WaitForSingleObject(object, give_up_interval_ms) == WAIT_TIMEOUT) {
    if (give_up && give_up()) return false;
  }
  return true;
}

}  // namespace

struct ChildProcess::Handles {
  OwnedHandle job = make_job();
  /// A file and not a pipe, so that the child never waits for anyone to read it.
  OwnedHandle output =
      open_inheritable((std::filesystem::temp_directory_path() / unique_name()).native(),
                       GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                       FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
  OwnedHandle input;
  OwnedHandle written = owned_or_throw(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  OwnedHandle process;
};

ChildProcess::ChildProcess(const std::vector<std::string>& command, GiveUp give_up)
    : give_up_(std::move(give_up)), handles_(std::make_unique<Handles>()) {
  // Only a pipe with a name can be written to without blocking.
  const std::wstring pipe = to_utf16(R"(\\.\pipe\)" + unique_name());
  handles_->input = owned_or_throw(CreateNamedPipeW(
      pipe.c_str(), PIPE_ACCESS_OUTBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
      PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_bytes, 0, 0, nullptr));
  const OwnedHandle childs_end = open_inheritable(pipe, GENERIC_READ, OPEN_EXISTING, 0);
  handles_->process = spawn(command, childs_end.get(), handles_->output.get(), handles_->job.get());
}

ChildProcess::~ChildProcess() {
  TerminateJobObject(handles_->job.get(), 1);
  TerminateProcess(handles_->process.get(), 1);  // In case it could not join the job.
  // Its files cannot be removed before it has ended.
  WaitForSingleObject(handles_->process.get(), INFINITE);
}

bool ChildProcess::write(std::span<const std::uint8_t> bytes) {
  HANDLE input = handles_->input.get();
  while (!bytes.empty()) {
    OVERLAPPED request{};
    request.hEvent = handles_->written.get();
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), pipe_bytes));
    if (WriteFile(input, bytes.data(), size, nullptr, &request) == 0 &&
        GetLastError() != ERROR_IO_PENDING)
      return false;
    const bool given_up = !wait_for(request.hEvent, give_up_);
    if (given_up) CancelIoEx(input, &request);
    // Even a canceled request uses the bytes until it has ended.
    DWORD sent = 0;
    const bool succeeded = GetOverlappedResult(input, &request, &sent, TRUE) != 0;
    if (given_up) throw GivenUp();
    if (!succeeded) return false;
    bytes = bytes.subspan(sent);
  }
  return true;
}

bool ChildProcess::wait() {
  handles_->input.reset();
  if (!wait_for(handles_->process.get(), give_up_)) throw GivenUp();
  DWORD status = 1;
  GetExitCodeProcess(handles_->process.get(), &status);
  return status == 0;
}

std::string ChildProcess::output_tail(std::size_t max_bytes) const {
  LARGE_INTEGER size{};
  if (GetFileSizeEx(handles_->output.get(), &size) == 0) return "";
  std::string tail(std::min(static_cast<std::size_t>(size.QuadPart), max_bytes), '\0');
  const auto start = static_cast<std::uint64_t>(size.QuadPart) - tail.size();
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(start);
  place.OffsetHigh = static_cast<DWORD>(start >> 32U);
  DWORD count = 0;
  ReadFile(handles_->output.get(), tail.data(), static_cast<DWORD>(tail.size()), &count, &place);
  tail.resize(count);
  return tail;
}

std::string how_to_install(const std::string& program) {
  return fmt::format(
      "Install it with `winget install {0}` in a terminal and start Motes again, or put {0}.exe "
      "beside motes.exe",
      program);
}

}  // namespace motes
