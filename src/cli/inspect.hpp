#pragma once

#include <string>
#include <vector>

/// The subcommands that step nothing.
namespace motes {

void list_presets();
void describe_scene(const std::string& name, bool as_json);
/// Reports on every file, and returns whether all are sound.
bool check_files(const std::vector<std::string>& files);
void convert_scene(const std::string& input, const std::string& output);
void print_info();

}  // namespace motes
