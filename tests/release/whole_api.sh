#!/usr/bin/env bash
# Every name in the public headers is used in this folder, so that a change to it cannot go unseen.
set -euo pipefail
cd "$(dirname "$0")"

# The words of C++ sources on standard input, less comments, directives and texts.
words() { sed -E 's|"[^"]*"||g; s|//.*||; /^#/d' | grep -oE '\b[A-Za-z_][A-Za-z0-9_]*' | sort -u; }

# Less what is private, and the parameters of functions.
public_names() {
  for header in $(find ../../physics/include -name '*.hpp'); do
    sed -E 's|//.*||; /^ private:/,/^};/d; /^namespace detail/,/^}/d' "$header"
  done | sed -zE 's/\([^()]*\)//g; s/\([^()]*\)//g' | words
}

language='class|const|constexpr|default|delete|enum|explicit|inline|nodiscard|noexcept|operator|public'
language+='|struct|template|using|void|bool|double|static|static_cast|[a-z_]+_|x|y|std|u?int[0-9]+_t'
language+='|array|filesystem|function|glm|infinity|numeric_limits|optional|packed_highp|span|vec'
language+='|string_view|variant|char|size_t'
unused=$(comm -23 <(public_names) <(cat ./*.cpp | words) | grep -vxE "$language" || true)
if [[ -n $unused ]]; then
  echo "No test in tests/release uses:" $unused >&2
  exit 1
fi

# The C headers are read less their functions' parameters too.
c_names() { cat ../../physics/bindings/c/include/shove/c/*.h | sed -E 's|//.*||; s|^#define||' | sed -zE 's/\([^*()][^()]*\)//g' | words; }
unused=$(comm -23 <(c_names) <(words <c_api_test.c) | grep -vxE 'enum|reserved|struct|typedef' || true)
if [[ -n $unused ]]; then
  echo "c_api_test.c does not use:" $unused >&2
  exit 1
fi
