#include "platform/memory_limit.hpp"

#include <algorithm>

#include "platform/windows/win32.hpp"

namespace motes {

std::size_t available_memory() {
  MEMORYSTATUSEX memory{};
  memory.dwLength = sizeof memory;
  GlobalMemoryStatusEx(&memory);
  std::size_t bytes = memory.ullTotalPhys;
  // Containers and batch systems limit a process through its job. Outside of one, no flag is set.
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
  QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof job, nullptr);
  const DWORD flags = job.BasicLimitInformation.LimitFlags;
  if ((flags & JOB_OBJECT_LIMIT_PROCESS_MEMORY) != 0)
    bytes = std::min(bytes, job.ProcessMemoryLimit / 4 * 3);
  if ((flags & JOB_OBJECT_LIMIT_JOB_MEMORY) != 0)
    bytes = std::min(bytes, job.JobMemoryLimit / 4 * 3);
  return bytes;
}

}  // namespace motes
