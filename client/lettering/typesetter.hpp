#pragma once

#include "client/lettering/line_setter.hpp"

namespace mastaba {

// Sets UTF-8 text in white.
class Typesetter {
 public:
  // Breaks it into centred lines at `wrap_px`, unless that is zero. Null if it has no width.
  Surface set(std::string_view text, int size_px, int wrap_px);

 private:
  std::unique_ptr<LineSetter> lines_ = make_line_setter();
};

}  // namespace mastaba
