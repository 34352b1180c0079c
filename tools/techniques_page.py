"""Print docs/techniques.md, from the registry."""

from whydoku.explain import catalogue


def page():
    rows = catalogue.techniques()
    lines = [
        "# Techniques",
        "",
        "Made from the registry by `make docs`. The rating is the least that a step by the technique gets, "
        "on",
        "[Sudoku Explainer's scale](grading.md). `whydoku teach NAME` shows one on a real position. Those "
        "rated 0",
        "only see that a rule is broken.",
    ]
    for family, title in catalogue.FAMILIES.items():
        if some := [row for row in rows if row["family"] == family.replace("_", "-") != "plug-in"]:
            lines += ["", f"## {title}", "", "| Technique | Rating | Why it holds |", "|---|---|---|"]
            for row in some:
                why = row["why"].replace("|", "\\|") + " Needs `--assume-unique`." * row["assumes_unique"]
                lines.append(f"| `{row['name']}` | {row['rating']:.1f} | {why} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(page(), end="")
