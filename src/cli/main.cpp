#include "cli/cli.hpp"

int main(int argc, char** argv) { return motes::run_command_line({argv + 1, argv + argc}); }
