#include "tomb/client/hud/colour_picker.hpp"

#include "tomb/client/hud/hud.hpp"
#include "tomb/rules/commands/commands.hpp"

namespace tomb::client {

void ColourPicker::draw(ui::Frame& ui, const Scene& scene) {
  if (ui.pressed("colour")) is_open_ = !is_open_;
  // The mouse has a way in whenever play is stopped.
  const Rect corner{ui.canvas().size().x - 86, 8, 78, 16};
  if (!is_open_ && banner_of(scene) && ui.button("Your colour", corner)) is_open_ = true;
  if (!ui.panel("Your colour", ui.centred(170, match::colour_count), is_open_)) return;
  const std::uint8_t chosen = match::chosen_colour(scene.world, scene.self);
  std::uint8_t colour = 0;
  for (const palette::Dye& dye : palette::dyes) {
    ++colour;
    const Rect row = ui.next_row();
    if (ui.button(dye.name, {row.x + 18, row.y, row.width - 18, row.height})) {
      ui.send(scene.world.game().command(ChooseColour{colour}));
      is_open_ = false;
    }
    if (colour == chosen) ui.canvas().fill({row.x, row.y, 16, row.height}, palette::gold.faded(0.5));
    ui.canvas().sprite("portrait", {row.x + 8, row.centre().y + 5}, {.dye = Colour::hex(dye.rgb)});
  }
}

}  // namespace tomb::client
