import { isObject, type Json, text } from "../json";

/** What an image, a clip or a file counts for. Providers charge an image about this much at most. */
export const MEDIA_TOKENS = 1600;

const PART_TYPES =
  /^((input_)?(image|audio|file|video|document)([_-](url|data|id|file-id))?|media|container_upload|image_generation_call)$/;
const MEDIA_FIELDS = new Set([
  "inlineData",
  "inline_data",
  "fileData",
  "file_data",
  "image",
  "images",
  "b64_json",
  "video",
]);
/** A model reads these as they are written, whatever they hold. */
export const TEXT_FIELDS = new Set(["text", "content"]);

/** How a data URL begins, and base64 of PNG, JPEG, GIF, WebP and WAV, PDF, MP3, Ogg and MP4. */
const ENCODED_MEDIA =
  /^(data:[^,]{0,200};base64,|iVBORw0KGg|\/9j\/|R0lGOD|UklGR|JVBERi|SUQz|T2dnUw|AAAA..Z0eX)/;

function mediaTypeOf(part: Json): string | undefined {
  return text(part.mediaType ?? part.mimeType ?? part.media_type ?? part.mime_type);
}

/** Whether a value of a request is an image, a clip or a file, or the bytes of one. */
export function isMedia(value: unknown, key: string): boolean {
  if (typeof value === "string") {
    const looksEncoded =
      !TEXT_FIELDS.has(key) && (MEDIA_FIELDS.has(key) || ENCODED_MEDIA.test(value));
    return looksEncoded && !value.includes(" ");
  }
  if (!isObject(value) || Array.isArray(value)) return false;
  return (
    MEDIA_FIELDS.has(key) ||
    value.source?.bytes !== undefined ||
    PART_TYPES.test(text(value.type) ?? "") ||
    ((value.data ?? value.base64) !== undefined && mediaTypeOf(value) !== undefined)
  );
}

/** Unlike a document or a recording, an image has a cost that is bounded whatever its size. */
export function isImage(media: Json, key: string): boolean {
  const labels = isObject(media) ? `${text(media.type)} ${mediaTypeOf(media)}` : media.slice(0, 12);
  return /image|iVBOR|\/9j\/|R0lGOD/.test(`${key} ${labels}`);
}

/** A body that is a recording, an image or an upload, and never text to count. */
export function isMediaType(contentType: string | null | undefined): boolean {
  return /^(multipart|image|audio|video)\/|^application\/pdf/i.test(contentType ?? "");
}

/** A form as a body to estimate: its text, and a flat amount for each file. */
export function formAsBody(form: FormData): Json {
  const fields = [...form].map(([name, value]) =>
    typeof value === "string"
      ? { [name]: value }
      : { type: "file", mediaType: value.type, size: value.size },
  );
  return { model: text(form.get("model")), n: Number(form.get("n")), fields };
}
