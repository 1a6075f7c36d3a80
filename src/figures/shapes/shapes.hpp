#pragma once

#include "figures/canvas.hpp"
#include "figures/figure.hpp"
#include "figures/lettering.hpp"
#include "figures/screen.hpp"

// Each file of this folder draws one shape in both ways.
namespace referee::figures {

void draw(const Crossings& crossings, Screen& screen);
void draw(const Crossings& crossings, Canvas& canvas);
void draw(const Grid& whole, Screen& screen);
void draw(const Grid& whole, Canvas& canvas);
void draw(const Strip& strip, Screen& screen);
void draw(const Strip& strip, Canvas& canvas);
void draw(const Bars& bars, Screen& screen);
void draw(const Bars& bars, Canvas& canvas);
void draw(const Chain& chain, Screen& screen);
void draw(const Chain& chain, Canvas& canvas);
void draw(const Table& table, Screen& screen);
void draw(const Table& table, Canvas& canvas);
void draw(const Graph& graph, Screen& screen);
void draw(const Graph& graph, Canvas& canvas);

}  // namespace referee::figures
