import job

from pathlib import Path

from doings.demo.monitors import generate

job.log.warning("`micropem` is not set, so this is the DEMO: generated monitor files and diaries.")
exports, diary, deployments = generate(job.settings.seed)
folder = Path(job.output.micropem)
folder.mkdir()
for name, text in exports.items():
    (folder / name).write_text(text, encoding="utf-8")
diary.write_csv(job.output.diary, datetime_format="%Y-%m-%d %H:%M")
deployments.write_csv(job.output.deployments, datetime_format="%Y-%m-%d %H:%M")
