#!/usr/bin/env bash
# Installs what Solvita needs on Debian or Ubuntu, and builds it. With --tests, also what the tests need.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(g++ python3)
[ "${1:-}" = --tests ] && packages+=(nats-server)

# Ubuntu's Chromium is a snap, which starts in no container and cannot see /tmp. There Playwright installs its own.
browser=$(command -v chromium google-chrome | grep -v '^/snap/' || true)
if [ "${1:-}" = --tests ] && [ -z "$browser" ]; then
  if grep -qi ubuntu /etc/os-release; then browser=playwright; else packages+=(chromium); fi
fi

missing=()
for package in "${packages[@]}"; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
done
if [ ${#missing[@]} -gt 0 ]; then
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq "${missing[@]}"
fi

npm ci
if [ "$browser" = playwright ]; then npx playwright-core install --with-deps --only-shell chromium; fi
