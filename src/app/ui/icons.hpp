#pragma once

/// Glyphs of Fork Awesome.
namespace motes::ui::icon {

inline constexpr const char* add = "\uf055";
inline constexpr const char* attract = "\uf066";
inline constexpr const char* back = "\uf053";
inline constexpr const char* book = "\uf02d";
inline constexpr const char* camera = "\uf030";
inline constexpr const char* check = "\uf00c";
inline constexpr const char* clock = "\uf017";
inline constexpr const char* chevron_right = "\uf054";
inline constexpr const char* code = "\uf121";
inline constexpr const char* color = "\uf043";
inline constexpr const char* copy = "\uf0c5";
inline constexpr const char* crop = "\uf125";
inline constexpr const char* cross = "\uf00d";
inline constexpr const char* dice = "\uf074";
inline constexpr const char* draw = "\uf040";
inline constexpr const char* enlarge = "\uf065";
inline constexpr const char* erase = "\uf12d";
inline constexpr const char* explore = "\uf126";
inline constexpr const char* eye = "\uf06e";
inline constexpr const char* file = "\uf016";
inline constexpr const char* video = "\uf008";
inline constexpr const char* fit = "\uf192";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* follow = "\uf05b";
inline constexpr const char* gallery = "\uf009";
inline constexpr const char* hand = "\uf0a6";
inline constexpr const char* help = "\uf059";
inline constexpr const char* home = "\uf015";
inline constexpr const char* info = "\uf05a";
inline constexpr const char* inspect = "\uf002";
inline constexpr const char* lanes = "\uf0ae";
inline constexpr const char* locked = "\uf023";
inline constexpr const char* microphone = "\uf130";
inline constexpr const char* more = "\uf141";
inline constexpr const char* move = "\uf047";
inline constexpr const char* music = "\uf001";
inline constexpr const char* open = "\uf07c";
inline constexpr const char* chevron_down = "\uf078";
inline constexpr const char* paste = "\uf0ea";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* play = "\uf04b";
inline constexpr const char* plots = "\uf201";
inline constexpr const char* plug = "\uf1e6";
inline constexpr const char* plus = "\uf067";
inline constexpr const char* record = "\uf03d";
inline constexpr const char* redo = "\uf01e";
inline constexpr const char* repel = "\uf0b2";
inline constexpr const char* reset = "\uf0e2";
inline constexpr const char* restart = "\uf021";
inline constexpr const char* save = "\uf0c7";
inline constexpr const char* select = "\uf245";
inline constexpr const char* sliders = "\uf1de";
inline constexpr const char* stamp = "\uf02e";
inline constexpr const char* star = "\uf005";
inline constexpr const char* step = "\uf051";
inline constexpr const char* stop = "\uf04d";
inline constexpr const char* trash = "\uf1f8";
inline constexpr const char* unlocked = "\uf13e";
inline constexpr const char* up = "\uf148";
inline constexpr const char* wand = "\uf0d0";
inline constexpr const char* warning = "\uf071";

}  // namespace motes::ui::icon
