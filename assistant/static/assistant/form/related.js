import { el, fill, levelBadge, setup } from "../dom.js";

/** The server writes times in the site's zone, which a phone's own may not be. */
export const siteTime = (moment) => moment?.slice(0, 16) ?? "";

export function drawAlreadyOpen({ reports, unseen }) {
  if (!reports.length && !unseen) return null;
  return el(".notice.already-open",
    el("strong", gettext("这台设备上已有同样的报告尚未关闭")),
    reports.map(drawBrief),
    unseen > 0 && el("p", fill(gettext("其他班组已提交 %(unseen)s 份。"), { unseen })));
}

export function drawSimilar(reports) {
  return reports.length > 0 && el(".similar", el("h3", gettext("相似的已确认报告")), reports.map(drawBrief));
}

export function drawBrief({ id, page, station, asset, level, description, status, found_at }) {
  const link = el("a.brief",
    el("span", levelBadge(level), " ", el("strong", "#" + id), " ", station, " ", asset),
    el("span", description),
    el("span.quiet", siteTime(found_at).replace("T", " "), " · ", setup.statuses[status]));
  return Object.assign(link, { href: page });
}
