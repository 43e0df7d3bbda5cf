import { drawClause } from "../chat/card.js";
import { button, byId, el, fill, levelBadge, listing, put, setup } from "../dom.js";
import { Photos } from "./photos.js";
import { drawAlreadyOpen, drawBrief, siteTime } from "./related.js";
import { Refusal, request } from "./rest.js";

const FIELDS = ["station", "asset", "voltage", "part", "defect_type", "level", "description", "readings", "due_at", "override_reason"];
const CHECK_AFTER = 350;

/**
 * One finding's form. The conversation fills it, and the inspector's edits lie over that.
 * The edits, and a submission that has not got through, are kept on this device.
 */
export class Form {
  #key; #draft; #checked; #fields; #photos; #onChange; #timer; #checks = 0; #isChecked = true; #isSending = false;

  constructor(draft, onChange) {
    this.#key = ["form", setup.user, draft.client_id].join(":");
    this.#onChange = onChange;
    this.element = byId("blank-form").content.firstElementChild.cloneNode(true);
    this.#fields = this.#part("form").elements;
    this.#photos = new Photos(this.#part(".photos"), this.#key, () => this.#photos.send());
    this.#part("form").oninput = ({ target }) => FIELDS.includes(target.name) && this.#edit(target.name, target.value);
    this.#part("form").onsubmit = (event) => {
      event.preventDefault();
      this.#keep({ edits: {}, ...this.#kept, queued: this.#submission() });
      this.#send();
    };
    // Enter in a field confirms a word of the input method far more often than it means to file.
    this.#part("form").onkeydown = (event) => {
      if (event.key === "Enter" && event.target.matches("input[name]")) event.preventDefault();
    };
    this.#part(".amend").onclick = () => this.#amend();
    this.#part(".cancel").onclick = () => this.#settle(this.#draft.report);
    this.update(draft);
  }

  get draft() { return this.#draft; }

  get alreadyOpen() { return this.#checked.already_open; }

  get isEditing() { return !this.#draft.report || Boolean(this.#kept); }

  update(draft) {
    const { kind } = draft.form;
    if (kind !== this.#draft?.form.kind) {
      this.element.dataset.kind = kind;
      offer(this.#fields.level, setup.levels[kind]);
      this.#fields.defect_type.required = kind === "defect";
    }
    // The type may have been renamed since the reply, or since this page was opened.
    const types = [...Object.keys(setup.defectTypes), draft.form.defect_type].filter(Boolean);
    if (draft.form.defect_type !== this.#draft?.form.defect_type) {
      offer(this.#fields.defect_type, Object.fromEntries(types.map((code) => [code, setup.defectTypes[code] ?? code])));
    }
    this.#draft = draft;
    if (!this.#checked || !this.#isEdited) this.#checked = draft;
    this.#photos.show(draft.report);
    this.#draw();
    this.#checkSoon();
  }

  /** Takes up whatever a lost connection cut short. */
  resume() {
    if (this.#kept?.queued) return this.#send();
    if (!this.#isChecked) this.#checkSoon();
    this.#photos.send();
  }

  #part(selector) { return this.element.querySelector(selector); }

  get #kept() { return JSON.parse(localStorage.getItem(this.#key)); }

  get #edits() { return this.#kept?.edits ?? {}; }

  get #isEdited() { return Object.keys(this.#edits).length > 0; }

  #keep(state) { localStorage.setItem(this.#key, JSON.stringify(state)); }

  #named(code) { return Object.hasOwn(this.#draft.names, code) ? this.#draft.names[code] : code; }

  #filled(name) {
    if (name === "due_at") return siteTime(this.#checked.check.due_at);
    return name === "part" ? this.#named(this.#draft.form.part) : this.#draft.form[name];
  }

  #edit(name, value) {
    const edits = { ...this.#edits, [name]: value };
    if (value === this.#filled(name)) delete edits[name];
    this.#keep({ edits });
    put(this.#part(".outcome"));
    this.#draw();
    if (name !== "override_reason") this.#checkSoon();
  }

  #submission() {
    const { form, client_id, message, finding, report } = this.#draft;
    const values = { ...form, ...this.#edits, client_id, message, finding, revision: report?.revision ?? 0 };
    values.due_at ||= null;
    return values;
  }

  #checkSoon() {
    clearTimeout(this.#timer);
    this.#checks += 1;
    this.#isChecked = !this.#isEdited && this.#checked === this.#draft;
    if (!this.#isChecked) this.#timer = setTimeout(() => this.#check(), CHECK_AFTER);
  }

  async #check() {
    const asked = this.#checks;
    const checked = await request(setup.reportsUrl + "check/", this.#submission()).catch(() => null);
    if (!checked || asked !== this.#checks) return;
    [this.#checked, this.#isChecked] = [checked, true];
    this.#draw();
    this.#onChange();
  }

  async #send() {
    if (this.#isSending) return;
    const { queued } = this.#kept;
    const isStillQueued = () => JSON.stringify(this.#kept?.queued) === JSON.stringify(queued);
    this.#isSending = this.#part("fieldset").disabled = true;
    try {
      const report = await request(setup.reportsUrl, queued);
      if (isStillQueued()) this.#settle(report);
    } catch (error) {
      const isRefused = error instanceof Refusal;
      if (isRefused) this.#keep({ edits: this.#edits });
      if (isRefused) this.#onChange({ isStale: true });
      put(this.#part(".outcome"), isRefused ? error.message : gettext("还没有提交成功。表单已存在本机，连接恢复后会自动提交。"));
      this.#draw();
    }
    this.#isSending = this.#part("fieldset").disabled = false;
  }

  #settle(report) {
    localStorage.removeItem(this.#key);
    put(this.#part(".outcome"));
    this.update({ ...this.#draft, report });
    this.#photos.send();
    this.#onChange({ isStale: true });
  }

  /** What the inspector changed before filing stays theirs; the rest follows the conversation. */
  #amend() {
    const { report } = this.#draft;
    const changed = FIELDS.filter((name) => name !== "due_at" && report[name] !== report.suggested[name]);
    const edits = Object.fromEntries(changed.map((name) => [name, report[name]]));
    if (report.has_own_deadline) edits.due_at = siteTime(report.due_at);
    this.#keep({ edits });
    this.update(this.#draft);
    this.#onChange();
  }

  #draw() {
    const { report, form } = this.#draft;
    const { check, already_open } = this.#checked;
    const edits = this.#edits;
    const shown = this.isEditing ? { ...form, ...edits } : report;
    put(this.element.firstElementChild,
      shown.level && levelBadge(shown.level, !this.isEditing || shown.level === check.standard_level),
      el("span.title", el("strong", shown.asset || setup.kinds[form.kind]), " ", this.#named(shown.part)),
      this.#kept?.queued || this.#part(".outcome").textContent
        ? el("span.state.unsent", gettext("未提交"))
        : el("span.state", this.isEditing ? gettext("草稿") : setup.statuses[report.status]));
    this.element.classList.toggle("filed", !this.isEditing);
    put(this.#part(".kind"), setup.kinds[form.kind]);
    put(this.#part(".warnings"), this.isEditing ? drawAlreadyOpen(already_open) : [
      drawBrief(report),
      report.escalate && report.status === "submitted" && el("p.escalation", gettext("已进入主管的待办，等待确认。")),
      this.#news(),
    ]);
    this.#part(".amend").hidden = this.isEditing || !report.actions.includes("amend");
    this.#part(".cancel").hidden = !report;
    for (const name of FIELDS) this.#drawField(name, edits, check.misfits.find(({ field }) => field === name));
    this.#fields.override_reason.required = check.misfits.length > 0 && this.#isChecked;
    this.#part(".reason").hidden = !check.misfits.length;
    const ids = listing(check.clauses.map(({ id }) => id));
    put(this.#part(".clauses"),
      el("summary", ids ? fill(gettext("条款：%(ids)s"), { ids }) : gettext("没有适用的条款")),
      check.clauses.map((clause) => drawClause(clause, (code) => this.#named(code))));
  }

  #drawField(name, edits, misfit) {
    const field = this.#fields[name];
    const value = edits[name] ?? this.#filled(name);
    if (field.value !== value) field.value = value; // setting it would end a composition
    field.ariaInvalid = Boolean(misfit);
    const option = misfit?.expected && [...field.options].find((each) => each.value === misfit.expected);
    const restore = name in edits && name !== "override_reason" && this.#filled(name);
    const hint = el(".hint",
      misfit && el("p.misfit", misfit.message),
      option ? button("button.link", fill(gettext("改为“%(name)s”"), { name: option.text }), () => this.#edit(name, option.value))
        : restore && button("button.link", gettext("恢复自动填写"), () => this.#edit(name, this.#filled(name))));
    const old = field.closest(".field").querySelector(".hint");
    if (!old.isEqualNode(hint)) old.replaceWith(hint); // or a tap that began on it would be lost
  }

  #news() {
    const { form, report } = this.#draft;
    if (["level", "description", "asset"].every((name) => form[name] === report.suggested[name])) return null;
    return el("p.notice.news", report.actions.includes("amend")
      ? gettext("提交之后，对话里有了新的情况。请修改报告。")
      : gettext("提交之后，对话里有了新的情况。报告已不能修改，请告知主管。"));
  }
}

function offer(select, names) {
  put(select, Object.entries(names).map(([code, name]) => new Option(name, code)));
}
