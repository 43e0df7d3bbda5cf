import { button, el, fill, put, setup } from "../dom.js";
import { Refusal, request } from "./rest.js";

const done = (asked) => new Promise((resolve, reject) => {
  asked.onsuccess = () => resolve(asked.result);
  asked.onerror = () => reject(asked.error);
});
const opening = indexedDB.open("photos");
opening.onupgradeneeded = () => opening.result.createObjectStore("waiting");
const database = done(opening);
const store = async () => (await database).transaction("waiting", "readwrite").objectStore("waiting");

/** A form's photos. They wait on this device, through a reload, until the report has them. */
export class Photos {
  #key; #list; #input; #problem; #report; #waiting = []; #isSending = false;

  constructor(element, key, onAdded) {
    this.#key = key;
    [this.#list, this.#input, this.#problem] = [".thumbnails", "input", ".problem"].map((part) => element.querySelector(part));
    this.#input.onchange = () => this.#add([...this.#input.files]).then(onAdded);
    this.loaded = store().then((files) => done(files.get(key))).then((files) => {
      this.#waiting = files ?? [];
      this.#draw();
    }, console.error);
  }

  show(report) {
    this.#report = report;
    this.#input.parentElement.hidden = Boolean(report) && !report.actions.includes("attach");
    this.#draw();
  }

  async send() {
    await this.loaded;
    if (this.#isSending || !this.#report) return;
    this.#isSending = true;
    for (let file; (file = this.#waiting[0]);) {
      const body = new FormData();
      body.append("photo", file);
      try {
        const photo = await request(setup.reportsUrl + this.#report.id + "/photos/", body);
        this.#report.photos = [...this.#report.photos.filter(({ id }) => id !== photo.id), photo];
      } catch (error) {
        if (!(error instanceof Refusal)) break;
        this.#refuse(file, error.message);
      }
      await this.#keep(this.#waiting.filter((other) => other !== file));
    }
    this.#isSending = false;
  }

  async #add(files) {
    this.#input.value = this.#problem.textContent = "";
    await this.loaded;
    for (const file of files) {
      const problem = await this.#problemWith(file);
      if (problem) this.#refuse(file, problem);
      else await this.#keep([...this.#waiting, file]);
    }
  }

  async #problemWith(file) {
    const { mostPhotos, mostPhotoBytes } = setup;
    const count = this.#waiting.length + (this.#report?.photos.length ?? 0);
    if (count >= mostPhotos) return fill(gettext("每份报告最多 %(most)s 张照片。"), { most: mostPhotos });
    if (file.size > mostPhotoBytes) return fill(gettext("照片不能超过 %(most)s MB。"), { most: mostPhotoBytes / 2 ** 20 });
    return createImageBitmap(file).then((image) => image.close(), () => gettext("照片须为完好的 JPEG、PNG 或 WebP 文件。"));
  }

  #refuse(file, problem) {
    this.#problem.append(el("div", file.name, ": ", problem));
  }

  async #keep(files) {
    this.#waiting = files;
    try {
      const kept = await store();
      await done(files.length ? kept.put(files, this.#key) : kept.delete(this.#key));
    } catch {
      put(this.#problem, gettext("本机存不下照片，提交前请不要刷新页面。"));
    }
    this.#draw();
  }

  async #remove(photo) {
    try {
      await request(photo.url, undefined, "DELETE");
      this.#report.photos = this.#report.photos.filter((other) => other !== photo);
      this.#draw();
    } catch (error) {
      put(this.#problem, error instanceof Refusal ? error.message : gettext("连接已断开，请稍后再试。"));
    }
  }

  #draw() {
    const mayRemove = this.#report?.actions.includes("amend");
    for (const { src } of this.#list.querySelectorAll("img")) URL.revokeObjectURL(src);
    put(this.#list,
      this.#report?.photos.map((photo) => thumbnail(photo.url, mayRemove && (() => this.#remove(photo)))),
      this.#waiting.map((file) => thumbnail(
        URL.createObjectURL(file),
        () => this.#keep(this.#waiting.filter((other) => other !== file)),
        this.#report && gettext("待上传"))));
  }
}

function thumbnail(src, remove, caption) {
  return el("figure",
    Object.assign(el("img"), { src, alt: gettext("照片"), loading: "lazy" }),
    remove && Object.assign(button("button", "×", remove), { ariaLabel: gettext("移除照片") }),
    caption && el("figcaption", caption));
}
