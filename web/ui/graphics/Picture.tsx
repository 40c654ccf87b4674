import { useState, type CSSProperties, type ReactNode } from 'react';

interface PictureProps {
  url: string | null | undefined;
  /** The length of a side, in CSS. */
  size: string;
  /** Stands in when there is no picture, or it cannot be had. */
  children?: ReactNode;
}

const FRAME: CSSProperties = {
  display: 'inline-grid',
  placeItems: 'center',
  flexShrink: 0,
  borderRadius: '22%',
  objectFit: 'contain',
  background: 'var(--chakra-colors-bg-muted)',
};

/** A market's or an outcome's picture. Its name stands beside it, so it has no text of its own. */
export function Picture({ url, size, children }: PictureProps): ReactNode {
  const [failedUrl, setFailedUrl] = useState<string>();
  const style = { ...FRAME, width: size, height: size };
  if (url && url !== failedUrl) {
    return <img src={url} alt="" loading="lazy" style={style} onError={() => setFailedUrl(url)} />;
  }
  return (
    <span aria-hidden style={{ ...style, fontSize: `calc(${size} / 2)` }}>
      {children}
    </span>
  );
}
