import { Box, chakra, Flex, IconButton, Spinner } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { ImagePlus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ImageShape } from '#shared/images';
import { describeFailure } from '../../ui/feedback/explainError.ts';
import { toast } from '../../ui/feedback/toast.ts';
import { Picture } from '../../ui/graphics/Picture.tsx';
import { UnreadablePicture, uploadImage, UPLOADS, type UploadedImage } from './upload.ts';

interface ImagePickerProps {
  /** Such as "Picture of Arsenal". */
  label: string;
  url: string | null | undefined;
  shape?: ImageShape;
  /** Stands between the picture and the button that removes it. */
  children?: ReactNode;
  onChange: (image: UploadedImage | null) => void;
}

const SIZE = '3.25rem';

function showFailure(error: Error): void {
  const title = 'Unable to use this picture';
  toast.error(
    error instanceof UnreadablePicture
      ? { title, description: 'Choose a JPEG, PNG or WebP file.' }
      : describeFailure(title, error),
  );
}

/** A tile that takes a file, by a tap or a drop, and uploads it. */
export function ImagePicker(props: ImagePickerProps): ReactNode {
  const { label, url, shape = 'square', onChange } = props;
  const upload = useMutation({
    mutationKey: UPLOADS,
    mutationFn: (file: File) => uploadImage(file, shape),
    onSuccess: (image) => onChange(image),
    onError: showFailure,
  });
  return (
    <Flex align="center" gap="3">
      <Flex
        position="relative"
        flexShrink="0"
        borderRadius="22%"
        color="fg.muted"
        _hover={{ color: 'fg', opacity: 0.85 }}
        css={{ '&:has(:focus-visible)': { outline: '2px solid {colors.border.focus}' } }}
      >
        <Picture url={upload.isPending ? null : url} size={SIZE}>
          {upload.isPending ? <Spinner size="sm" /> : <ImagePlus size={22} />}
        </Picture>
        <chakra.input
          type="file"
          accept="image/*"
          aria-label={label}
          title={url ? 'Change the picture' : 'Add a picture'}
          disabled={upload.isPending}
          position="absolute"
          inset="0"
          boxSize="full"
          opacity="0"
          fontSize="0"
          cursor="pointer"
          onChange={({ target }) => {
            const file = target.files?.[0];
            if (file) upload.mutate(file);
            // So that the same file can be chosen again.
            target.value = '';
          }}
        />
      </Flex>
      {props.children && (
        <Box flex="1" minW="0" textStyle="sm" overflowWrap="anywhere">
          {props.children}
        </Box>
      )}
      {url && (
        <IconButton
          aria-label={`Remove: ${label}`}
          variant="ghost"
          color="fg.muted"
          onClick={() => onChange(null)}
        >
          <X />
        </IconButton>
      )}
    </Flex>
  );
}
