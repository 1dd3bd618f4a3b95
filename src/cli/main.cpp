#include "motes/engine.hpp"

int main(int argc, char** argv) { return motes::run_program(argc, argv); }
