#pragma once

#include <map>
#include <string>

#include "format/input_format.hpp"
#include "problems/games/workbench.hpp"
#include "text/source.hpp"

// One case or position that a user gives, outside any judge's file. Mistakes are InputErrors.
namespace referee::problems {

/// Throws unless the rules say where play starts.
void require_opening(const rules::Game& game);

/// The first case of the source, which has no count of cases.
[[nodiscard]] format::Case read_one_case(format::InputFormat format, format::Framing framing,
                                         text::Source source);

/// A list may be Rows of any items.
using NamedValues = std::map<std::string, format::Value>;

/// Has the workbench take the case with those values, which is left in `inputs`, and gives its
/// opening. If state variables are named, it gives that one part instead. The length of a list
/// follows from it, and what the position and its play do not use may be left out.
[[nodiscard]] search::Position take_named_position(Workbench& bench, const NamedValues& values,
                                                   format::Case& inputs);

}  // namespace referee::problems
