#pragma once

#include <gmpxx.h>
#include <nanobind/nanobind.h>

// The module referee._core. It only converts: referee/__init__.py gives users their interface.
namespace referee::python {

void bind_algorithms(nanobind::module_& module);
void bind_games(nanobind::module_& module);

/// Of anything that Python takes as an index. Throws TypeError for anything else.
[[nodiscard]] mpz_class big_integer(nanobind::handle number);
[[nodiscard]] nanobind::object python_integer(const mpz_class& number);

}  // namespace referee::python
