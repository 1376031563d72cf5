"""How well a model's confidence foretells that a link is right, on OntoGUM.

    python benchmarks/confidence.py DATA [--split dev|test] [-m MODEL] [--plot FILE.svg] [--fit]

`--fit` first calibrates the model on dev and saves that in its manifest, as training does.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import antecede
from antecede.evaluation.confidence import calibration_error, fit_calibration, judge_links
from antecede.models.catalogue import DEFAULT, model_folder
from antecede.models.manifest import Manifest

MARKED = (0, 0.5, 0.7, 0.8, 0.9, 0.95)


def judged(resolver, folder):
    gold = antecede.read(folder)
    wanted = sum(len(entity.mentions) - 1 for key in gold for entity in key.entities)
    return judge_links(gold, resolver.pipe(key.document for key in gold)), wanted


def point(verdicts, wanted, threshold):
    """Recall and precision."""
    kept = [each.right for each in verdicts if each.confidence >= threshold]
    return sum(kept) / wanted, sum(kept) / max(len(kept), 1)


def plot(verdicts, wanted):
    def place(recall, precision):
        return round(60 + 420 * recall, 1), round(260 - 800 * (precision - 0.7), 1)

    def label(x, y, text, anchor="middle"):
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{text}</text>'

    shapes = ['<rect width="500" height="310" fill="white"/>']
    for precision in (0.7, 0.8, 0.9, 1):
        x, y = place(0, precision)
        shapes += [f'<path d="M{x} {y}h420" stroke="#ccc"/>', label(x - 6, y + 4, precision, "end")]
    shapes += [label(place(n / 5, 0)[0], 278, n / 5) for n in range(6)]
    line = " ".join("{},{}".format(*place(*point(verdicts, wanted, n / 100))) for n in range(97))
    shapes.append(f'<polyline points="{line}" fill="none" stroke="#0072b2" stroke-width="2"/>')
    for threshold in MARKED:
        x, y = place(*point(verdicts, wanted, threshold))
        shapes += [
            f'<circle cx="{x}" cy="{y}" r="4" fill="#0072b2"/>',
            label(x + 7, y - 4, threshold, "start"),
        ]
    shapes += [
        label(270, 300, "recall of links; each dot is a threshold"),
        f'<g transform="rotate(-90)">{label(-140, 18, "precision")}</g>',
    ]
    style = 'viewBox="0 0 500 310" width="500" font-family="sans-serif" font-size="12"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {style}>', *shapes, "</svg>\n"])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("-m", "--model", default=DEFAULT)
    parser.add_argument("--plot", type=Path)
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    if options.fit:
        raw, folder = antecede.load(options.model), model_folder(options.model)
        raw._calibration, manifest = {}, Manifest.load(folder)
        fitted = fit_calibration(judged(raw, options.data / "ontogum/dev")[0])
        replace(manifest, settings=manifest.settings | fitted).save(folder)

    verdicts, wanted = judged(
        antecede.load(options.model), options.data / "ontogum" / options.split
    )
    print(f"{len(verdicts)} links, calibration error {calibration_error(verdicts):.3f}")
    for threshold in MARKED:
        recall, precision = point(verdicts, wanted, threshold)
        print(f"threshold {threshold}: precision {precision:.1%}, recall {recall:.1%}")
    if options.plot:
        options.plot.write_text(plot(verdicts, wanted), encoding="utf-8")


if __name__ == "__main__":
    main()
