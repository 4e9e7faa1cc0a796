#pragma once

#include <memory>

#include "mastaba/client/presenter.hpp"

namespace tomb::client {

// Draws all of a level that is not an entity.
class Scenery {
 public:
  Scenery();
  ~Scenery();

  void draw(mastaba::Canvas& canvas, const mastaba::Scene& scene);

 private:
  struct Prepared;

  std::unique_ptr<Prepared> prepared_;
};

// The logo keeps to the top third of the view.
void draw_title_picture(mastaba::Canvas& canvas, double seconds);

}  // namespace tomb::client
