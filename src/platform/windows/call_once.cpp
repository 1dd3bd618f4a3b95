// std::call_once, and through it std::future, hand their function to MinGW's C++ library in two
// thread-local variables. GCC compiled that library, and emulates such variables, whereas Clang
// uses those of Windows. Defining them here, with their only reader, lets the two work together.
// Having Clang emulate them too would not do: the emulation can free a thread's variables before
// their destructors run.

#include <mutex>

#if defined(__clang__) && defined(__GLIBCXX__)
namespace std {

__thread void* __once_callable;
__thread void (*__once_call)();

extern "C" void __once_proxy() { __once_call(); }

}  // namespace std
#endif
