#pragma once

#include <langspan/hulls/lattice.hpp>
#include <langspan/io/codecs/join_all.hpp>
#include <langspan/io/codecs/plane.hpp>

namespace langspan::io {

/// A lattice is saved like a plane without basis strings, whose vectors are its Hermite basis.
struct LatticeCodec {
  using Kind = Lattice;
  static constexpr std::string_view kind = "lattice";

  static Json save(const Lattice& lattice) { return PlaneCodec::save(lattice.plane()); }

  static Lattice load(const Field& saved, Alphabet alphabet) {
    return Lattice(PlaneCodec::load(saved, std::move(alphabet)).definition());
  }

  static Lattice merge(std::span<const Lattice* const> lattices) { return join_all(lattices); }

  static Json describe(const Lattice& lattice) {
    const Plane& plane = lattice.plane();
    return {{"kernel", plane.definition().map.kernel_name()},
            {"dimension", plane.dimension()},
            {"equations", plane.rules()},
            {"congruences", lattice.congruences()}};
  }
};

}  // namespace langspan::io
