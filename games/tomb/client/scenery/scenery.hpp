#pragma once

#include <memory>

#include "mastaba/client/presenter.hpp"
#include "tomb/client/scenery/site.hpp"

namespace tomb::client {

// Draws all of a level that is not an entity.
class Scenery {
 public:
  explicit Scenery(std::shared_ptr<const Stage> stage);

  const Stage* stage() const { return stage_.get(); }
  void draw(Canvas& canvas, const Scene& scene) const;

 private:
  std::shared_ptr<const Stage> stage_;
  LevelArt art_;
  std::uint64_t id_ = art_.level_id();
  scenery::Site site_{*stage_, art_};
};

// The logo keeps to the top third of the view.
void draw_title_picture(Canvas& canvas, double seconds);

}  // namespace tomb::client
