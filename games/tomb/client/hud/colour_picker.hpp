#pragma once

#include "mastaba/client/presenter.hpp"

namespace tomb::client {

// The panel in which a player chooses a colour.
class ColourPicker {
 public:
  void draw(mastaba::ui::Frame& ui, const mastaba::Scene& scene);

 private:
  bool is_open_ = false;
};

}  // namespace tomb::client
