#pragma once

#include <string>

#include <langspan/grammars.hpp>
#include <langspan/io.hpp>
#include <langspan/kernels.hpp>
#include <langspan/langspan.hpp>
#include <langspan/planes.hpp>
#include <langspan/report.hpp>

/// Defined in a second translation unit, so that the linker sees every definition twice.
langspan::Model learn_and_reload(const std::string& examples, const std::string& model);
