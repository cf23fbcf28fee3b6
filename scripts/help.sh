#!/bin/bash
## List these targets
cd "$(dirname "$0")" || exit
for script in *.sh; do
    sed -n 's/^## //p' "$script" | sed "1s/^/$(printf 'make %-10s' "${script%.sh}")/; 1!s/^/               /"
done
echo
echo "Presets:    $(sed -n 's/^preset(\([a-z]*\).*/\1/p' ../config/parameters.cmake | xargs)"
echo "Parameters (a model is built for each combination):"
sed -n 's/^parameter(\([A-Z0-9_]* *\).*LEGAL\(.*\))/    \1   \2/p' ../config/parameters.cmake
echo "Settings for SET= (no rebuild; the default comes first):"
sed -n 's/^setting(\(.*\))/    \1/p' ../config/settings.cmake
echo "    memory_latency 40, or any number of cycles"
