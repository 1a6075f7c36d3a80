#include "figures/figure.hpp"

#include "figures/shapes/shapes.hpp"

namespace referee::figures {

std::string to_terminal(const Figure& figure, bool with_colour) {
  Screen screen(with_colour);
  screen.heading(figure.title);
  for (const std::string& paragraph : figure.words) screen.paragraph(paragraph);
  for (const Panel& panel : figure.panels) {
    screen.paragraph("");
    screen.paragraph(panel.caption + ":");
    std::visit([&](const auto& shape) { draw(shape, screen); }, panel.shape);
  }
  return screen.text();
}

std::string to_svg(const Figure& figure) {
  Canvas canvas;
  const Font heading{.size = 19, .bold = true};
  if (!figure.title.empty())
    canvas.paragraph(heading.fitted(figure.title, Canvas::kWidth), heading);
  for (const std::string& paragraph : figure.words) {
    canvas.advance(3);
    canvas.paragraph(paragraph, {.size = 13});
  }
  for (const Panel& panel : figure.panels) {
    canvas.advance(18);
    canvas.paragraph(panel.caption, {.size = 13, .bold = true});
    canvas.advance(6);
    std::visit([&](const auto& shape) { draw(shape, canvas); }, panel.shape);
  }
  return canvas.file(figure.title, figure.words);
}

}  // namespace referee::figures
