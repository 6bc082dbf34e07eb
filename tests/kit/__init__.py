"""What the tests share. A helper that only one file needs stays in that file.

One job each: `battles`, `cli`, `files`, `logs`, `lua`, `mods`, `runfiles`, `runs` and `screens`.
Fixed content, with presets of those helpers: `arena`, `bog`, `class_skills`, `frost` and `road`.
"""
