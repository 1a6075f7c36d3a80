#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <chrono>
#include <future>

#include "bindings.hpp"
#include "referee/game.hpp"

namespace referee::python {
namespace {

namespace nb = nanobind;

/// Does the work in another thread, and stops it if a signal's handler raises, as Ctrl-C's does.
template <class Work>
auto interruptibly(Budget budget, const Work& work) {
  constexpr std::chrono::milliseconds kBetweenLooks{30};
  std::stop_source stop;
  budget.stop = stop.get_token();
  auto result = std::async(std::launch::async, [&] { return work(budget); });
  const auto has_ended = [&] {
    const nb::gil_scoped_release others_may_run;
    return result.wait_for(kBetweenLooks) == std::future_status::ready;
  };
  while (!has_ended()) {
    if (PyErr_CheckSignals() == 0) continue;
    stop.request_stop();
    while (!has_ended()) continue;
    throw nb::python_error();
  }
  return result.get();
}

Value value_of(nb::handle given, int depth) {
  constexpr int kDeepest = 16;
  if (nb::isinstance<nb::str>(given)) return nb::cast<std::string>(given);
  if (!nb::isinstance<nb::iterable>(given)) return big_integer(given);
  if (depth == kDeepest) throw nb::value_error("lists are nested too deeply");
  std::vector<Value> items;
  for (const nb::handle item : given) items.push_back(value_of(item, depth + 1));
  return items;
}

Position position_in(const nb::dict& given) {
  Position position;
  for (const auto& [name, value] : given)
    position.emplace(nb::cast<std::string>(name), value_of(value, 0));
  return position;
}

nb::object to_python(const std::string& text) {
  return nb::cast(text);
}
nb::object to_python(const mpz_class& number) {
  return python_integer(number);
}
nb::object to_python(Outcome outcome) {
  return nb::str(std::array{"loss", "win", "draw"}[static_cast<std::size_t>(outcome)]);
}
nb::object to_python(const Picture& picture) {
  return nb::make_tuple(picture.text, picture.svg);
}
nb::object to_python(const Finding& found) {
  return nb::make_tuple(
      std::array{"proved", "checked", "table"}[static_cast<std::size_t>(found.status)],
      found.formula, found.words, found.evidence, to_python(found.picture));
}
nb::object to_python(const Program& program) {
  return nb::make_tuple(program.source, program.notes);
}

template <class Result>
auto call(Result (Game::*method)(const Budget&) const) {
  return [method](const Game& game, const Budget& limits) {
    return to_python(
        interruptibly(limits, [&](const Budget& budget) { return (game.*method)(budget); }));
  };
}

template <class Result>
auto call(Result (Game::*method)(const std::string&, const Budget&) const) {
  return [method](const Game& game, const std::string& input, const Budget& limits) {
    return to_python(
        interruptibly(limits, [&](const Budget& budget) { return (game.*method)(input, budget); }));
  };
}

template <class Result>
auto call(Result (Game::*method)(const Position&, const Budget&) const) {
  return [method](const Game& game, const nb::dict& values, const Budget& limits) {
    const Position position = position_in(values);
    return to_python(interruptibly(
        limits, [&](const Budget& budget) { return (game.*method)(position, budget); }));
  };
}

}  // namespace

void bind_games(nb::module_& module) {
  const nb::exception<LimitReached> limit_reached(module, "LimitReached", PyExc_RuntimeError);
  nb::class_<Budget>(module, "Budget").def(nb::init<double, std::uint64_t>());
  nb::class_<Game>(module, "Game")
      .def_static("parse", &Game::parse, nb::call_guard<nb::gil_scoped_release>())
      .def_static("load", &Game::load, nb::call_guard<nb::gil_scoped_release>())
      .def("remarks", &Game::remarks)
      .def("solve", call(&Game::solve))
      .def("explain", call(&Game::explain))
      .def("outcome", call(&Game::outcome))
      .def("grundy", call(&Game::grundy))
      .def("value", call(&Game::value))
      .def("table", call(&Game::table))
      .def("analyze", call(&Game::analyze))
      .def("emit", call(&Game::emit));
}

}  // namespace referee::python
