/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "query/suggestion-rules.h"

#include <glib/gi18n.h>

#define SAFE DUVET_SAFETY_SAFE
#define REVIEW DUVET_SAFETY_REVIEW

static const char trash[] = N_("Items in the trash take up space until it is emptied");
static const char browser[] = N_("A web browser’s cache. Close the browser first.");
static const char packages[] = N_("Downloaded packages, fetched again when they are needed");
static const char compiled[] = N_("A compiler’s cache, filled again by the next build");
static const char thumbnails[] = N_("Thumbnails, made again when they are needed");
static const char output[] = N_("A project’s build output, made again by the next build");
static const char flatpak[] = N_("Flatpak apps and runtimes. Unused runtimes can go.");
static const char containers[] = N_("Container images and layers. Unused ones can go.");
static const char system_packages[] = N_("Copies of system packages that were downloaded");

const DuvetRule duvet_rules[] = {
    {DUVET_RULE_TRASH, ".local/share/Trash", REVIEW, trash},
    {DUVET_RULE_TRASH, ".Trash-*", REVIEW, trash},
    {DUVET_RULE_TRASH, ".Trash/*", REVIEW, trash},

    {DUVET_RULE_CACHE, "thumbnails", SAFE, thumbnails},
    {DUVET_RULE_CACHE, "mozilla", SAFE, browser},
    {DUVET_RULE_CACHE, "chromium", SAFE, browser},
    {DUVET_RULE_CACHE, "google-chrome", SAFE, browser},
    {DUVET_RULE_CACHE, "BraveSoftware", SAFE, browser},
    {DUVET_RULE_CACHE, "microsoft-edge", SAFE, browser},
    {DUVET_RULE_CACHE, "vivaldi", SAFE, browser},
    {DUVET_RULE_CACHE, "opera", SAFE, browser},
    {DUVET_RULE_CACHE, "epiphany", SAFE, browser},
    {DUVET_RULE_CACHE, "pip", SAFE, packages},
    {DUVET_RULE_CACHE, "uv", SAFE, packages},
    {DUVET_RULE_CACHE, "yarn", SAFE, packages},
    {DUVET_RULE_CACHE, "pnpm", SAFE, packages},
    {DUVET_RULE_CACHE, "node-gyp", SAFE, packages},
    {DUVET_RULE_CACHE, "composer", SAFE, packages},
    {DUVET_RULE_CACHE, "go-build", SAFE, compiled},
    {DUVET_RULE_CACHE, "ccache", SAFE, compiled},
    {DUVET_RULE_CACHE, "sccache", SAFE, compiled},
    {DUVET_RULE_CACHE, "mesa_shader_cache*", SAFE,
     N_("Compiled shaders, made again when they are needed")},
    {DUVET_RULE_CACHE, "huggingface", REVIEW,
     N_("Downloaded models and data sets, which may be slow to fetch again, and your login")},

    {DUVET_RULE_PLACE, ".thumbnails", SAFE, thumbnails},
    {DUVET_RULE_PLACE, ".npm/_cacache", SAFE, packages},
    {DUVET_RULE_PLACE, ".cargo/registry", SAFE, packages},
    {DUVET_RULE_PLACE, ".cargo/git", SAFE, packages},
    {DUVET_RULE_PLACE, ".gradle/caches", SAFE, packages},
    {DUVET_RULE_PLACE, ".gradle/wrapper/dists", SAFE, packages},
    {DUVET_RULE_PLACE, ".nuget/packages", SAFE, packages},
    {DUVET_RULE_PLACE, ".bun/install/cache", SAFE, packages},
    {DUVET_RULE_PLACE, ".m2/repository", REVIEW,
     N_("Maven’s packages. Those that you installed yourself cannot be downloaded again.")},
    /* Go makes these folders read-only. */
    {DUVET_RULE_PLACE, "go/pkg/mod", SAFE, packages, .command = "go clean -modcache"},

    {DUVET_RULE_PLACE, "/var/log/journal", REVIEW, N_("The system’s logs. Old ones can go."),
     .command = "sudo journalctl --vacuum-time=2weeks"},
    {DUVET_RULE_PLACE, "/var/cache/apt", SAFE, system_packages, .command = "sudo apt clean"},
    {DUVET_RULE_PLACE, "/var/cache/dnf", SAFE, system_packages, .command = "sudo dnf clean all"},
    {DUVET_RULE_PLACE, "/var/cache/libdnf5", SAFE, system_packages,
     .command = "sudo dnf clean all"},
    {DUVET_RULE_PLACE, "/var/cache/pacman/pkg", REVIEW, system_packages,
     .command = "sudo pacman -Sc"},
    {DUVET_RULE_PLACE, "/var/lib/flatpak", REVIEW, flatpak,
     .command = "flatpak uninstall --unused"},
    {DUVET_RULE_PLACE, ".local/share/flatpak", REVIEW, flatpak,
     .command = "flatpak uninstall --user --unused"},
    {DUVET_RULE_PLACE, "/var/lib/docker", REVIEW, containers, .command = "docker system prune"},
    {DUVET_RULE_PLACE, ".local/share/docker", REVIEW, containers, .command = "docker system prune"},
    {DUVET_RULE_PLACE, ".local/share/containers", REVIEW, containers,
     .command = "podman system prune"},

    {DUVET_RULE_OUTPUT, "node_modules", SAFE,
     N_("A project’s packages, installed again from its package.json"), .beside = "package.json"},
    {DUVET_RULE_OUTPUT, "target", SAFE, output, .beside = "Cargo.toml"},
    {DUVET_RULE_OUTPUT, "target", SAFE, output, .beside = "pom.xml"},
    /* Projects also keep scripts of their own under this name. */
    {DUVET_RULE_OUTPUT, "build", REVIEW, output, .beside = "build.gradle*"},
    {DUVET_RULE_OUTPUT, ".next", SAFE, output, .beside = "package.json"},
    {DUVET_RULE_OUTPUT, "_build", SAFE, output, .beside = "mix.exs"},
    {DUVET_RULE_OUTPUT, "_build", SAFE, output, .beside = "dune-project"},
    {DUVET_RULE_OUTPUT, ".stack-work", SAFE, output, .beside = "stack.yaml"},
    {DUVET_RULE_OUTPUT, ".zig-cache", SAFE, output, .beside = "build.zig"},
    {DUVET_RULE_OUTPUT, ".dart_tool", SAFE, output, .beside = "pubspec.yaml"},
    {DUVET_RULE_OUTPUT, "obj", SAFE, output, .beside = "*.csproj", .inside = "project.assets.json"},
    {DUVET_RULE_OUTPUT, ".tox", SAFE, output, .beside = "tox.ini"},
    {DUVET_RULE_OUTPUT, "*", REVIEW, N_("A build folder, with the options that it was set up with"),
     .beside = "meson.build", .inside = "build.ninja"},
    {DUVET_RULE_OUTPUT, "*build*", REVIEW,
     N_("A build folder, with the options that it was set up with"), .beside = "CMakeLists.txt",
     .inside = "CMakeCache.txt"},
    {DUVET_RULE_OUTPUT, "*env*", REVIEW,
     N_("A Python environment, whose packages would have to be installed again"),
     .inside = "pyvenv.cfg"},

    {DUVET_RULE_TAGGED, "*", SAFE, N_("Marked as a cache by the program that made it")},
    {DUVET_RULE_CACHE, "*", REVIEW, N_("A program’s cache. Most can be made again.")},

    {DUVET_RULE_DOWNLOAD, ".deb .rpm .flatpak .snap .apk .run .exe .msi .pkg", REVIEW,
     N_("An old installer in Downloads")},
    {DUVET_RULE_DOWNLOAD, ".iso .img .img.xz .img.gz .dmg .ova", REVIEW,
     N_("An old disk image in Downloads")},
};
const gsize duvet_n_rules = G_N_ELEMENTS(duvet_rules);
