#include "mastaba/client/tile_painter.hpp"

#include "mastaba/client/level_art.hpp"

namespace mastaba {
namespace {

constexpr int tile_patch_px = 64;

std::int64_t packed(Colour colour) {
  return std::int64_t{colour.red} << 24 | colour.green << 16 | colour.blue << 8 | colour.alpha;
}

}  // namespace

struct TilePainter::Prepared {
  explicit Prepared(std::shared_ptr<const Stage> its_stage) : stage(std::move(its_stage)) {}

  std::shared_ptr<const Stage> stage;
  LevelArt art{*stage};
  std::uint64_t id = art.level_id();
};

TilePainter::TilePainter(Colour ground, std::vector<TileColour> colours)
    : ground_(ground), colours_(std::move(colours)) {}

TilePainter::~TilePainter() = default;

void TilePainter::draw(Canvas& canvas, const Scene& scene) {
  if (!prepared_ || prepared_->stage != scene.stage) {
    prepared_ = std::make_unique<Prepared>(scene.stage);
    prepared_->id = picture_id({packed(ground_)}, prepared_->id);
    for (const auto& [classes, colour] : colours_)
      prepared_->id = picture_id({classes, packed(colour)}, prepared_->id);
  }
  const Rect view = scene.view.grown(1);
  for (int row = floor_divide(view.y, tile_patch_px); row * tile_patch_px < view.bottom(); ++row) {
    for (int column = floor_divide(view.x, tile_patch_px); column * tile_patch_px < view.right(); ++column) {
      const Rect patch{column * tile_patch_px, row * tile_patch_px, tile_patch_px, tile_patch_px};
      canvas.picture(picture_id({column, row}, prepared_->id), patch,
                     [&] { return paint(scene.stage->terrain(), patch); });
    }
  }
}

Sprite TilePainter::paint(const Terrain& terrain, const Rect& patch) const {
  Sprite picture = Sprite::blank({patch.width, patch.height});
  for (int y = 0; y < patch.height; ++y) {
    for (int x = 0; x < patch.width; ++x) {
      const TileFlags cell = terrain.at(Vec2{patch.x + x, patch.y + y});
      Colour& pixel = picture.at({x, y});
      pixel = ground_;
      for (const auto& [classes, colour] : colours_) {
        if ((cell & classes) != 0) pixel = colour.over(pixel);
      }
    }
  }
  prepared_->art.paint_layers(picture, {patch.x, patch.y});
  prepared_->art.paint_objects(picture, {patch.x, patch.y});
  return picture;
}

}  // namespace mastaba
